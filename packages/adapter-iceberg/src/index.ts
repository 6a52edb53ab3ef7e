import {
  type Adapter,
  ADAPTER_CONTRACT,
  type Borrow,
  type Capabilities,
  type ComposedAdapter,
  defineAdapter,
  type Lake,
} from '@headrace/adapter';
import manifest from '@headrace/adapter-iceberg/package.json' with { type: 'json' };
import { modelConfig } from './config.ts';
import { facts } from './facts.ts';
import type { Compute, LakeSession } from './lake.ts';
import { layoutOf } from './layout.ts';
import { describeTarget, type Profile, profileQuestions, profileSchema } from './profile.ts';
import { sharingThrough } from './sharing.ts';
import { maintain, UPKEEP } from './upkeep.ts';

export type { Profile };

const identity = { type: 'iceberg', version: manifest.version };

const COMPUTES: Record<
  Profile['compute']['type'],
  (engine: Adapter, profile: Profile) => Promise<Compute>
> = {
  duckdb: async (engine) => (await import('./embedded/index.ts')).embeddedAdapter(engine),
  doris: async (...given) => (await import('./doris/index.ts')).dorisAdapter(...given),
};

const CAPABILITIES: Partial<Capabilities> = {
  replaceTable: 'statement',
  schemas: 'create',
  merge: 'statement',
  mergeDeletes: 'clause',
  replaceRows: 'atomic',
  defaultStrategy: 'merge',
  columnChanges: 'alter',
  comments: 'inline',
  loads: 'atomic',
  branches: 'named',
};

const lake: Lake<LakeSession> = {
  history: (session) => session,
  partitionColumns: (config) => layoutOf(config).partitionBy.map(({ column }) => column),
  applyLayout: (session, table, config) => session.applyLayout(table, layoutOf(config)),
  upkeep: UPKEEP,
  maintain,
};

async function compose(written: Profile, borrow: Borrow): Promise<Adapter> {
  const { type, ...fields } = written.compute;
  const engine = await borrow('compute', type, { schema: written.schema, ...fields });
  const compute = { ...(engine.profile as object), type };
  const parts = await COMPUTES[type](engine.adapter, { ...written, compute });
  const { secrets = [] } = engine.adapter.describeTarget(engine.profile);
  return defineAdapter<Profile, LakeSession>({
    ...parts,
    ...identity,
    profile: profileSchema.transform((profile) => ({ ...profile, compute })),
    modelConfig,
    describeTarget(profile) {
      const target = describeTarget(profile);
      return { ...target, secrets: [...target.secrets!, ...secrets] };
    },
    capabilities: { ...CAPABILITIES, ...parts.capabilities },
    defaultMaterialization: 'table',
    whyNoViews: 'neither Doris nor embedded compute can create a view in an Iceberg catalog',
    lake,
    facts,
    sharing: sharingThrough(engine.adapter.sharing),
  });
}

export const iceberg: ComposedAdapter<Profile> = {
  contract: ADAPTER_CONTRACT,
  ...identity,
  profile: profileSchema,
  profileQuestions,
  compose,
};

export default iceberg;
