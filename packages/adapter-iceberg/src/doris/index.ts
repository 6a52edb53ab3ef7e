// Iceberg tables with a Doris cluster as their compute.
import type { Adapter, Problem, Response } from '@headrace/adapter';
import type { Compute } from '../lake.ts';
import type { Profile } from '../profile.ts';
import { ACTIONS } from './actions.ts';
import { catalog } from './catalog-reader.ts';
import { openDriver } from './driver.ts';
import { load } from './load.ts';
import { macros } from './macros.ts';
import { lakeOperations, step } from './operations.ts';
import { ownership } from './ownership.ts';
import type { DorisLakeSession } from './session.ts';
import { lakeDialect } from './sql.ts';

/** Each takes the input that the adapter's own plan gave its step. */
type Action = (session: DorisLakeSession, input: never) => Promise<Response | void>;

const NO_NEW_TABLES: Problem = {
  code: 'unsupported_feature',
  message: 'Doris cannot create or drop tables in a dlf catalog, and every build needs to.',
  hint: 'Reach DLF 2.5 or later as `type: rest`, with `sigv4.service: DlfNext`, or write with a materialization of your own.',
};

export function dorisAdapter(doris: Adapter, profile: Profile): Compute<DorisLakeSession> {
  const dialect = lakeDialect(doris.dialect);
  const actions: Readonly<Record<string, Action>> = ACTIONS;
  return {
    parentTypes: [doris.type],
    macros: doris.macros + macros,
    open: (given, host) => openDriver(doris, dialect, given, host),
    dialect,
    catalog,
    operations: lakeOperations(dialect),
    loader: { load },
    ownership,
    comment: (table, { columns }) =>
      step('commentColumns', {
        table,
        comments: Array.from(columns, ([name, description]) => ({
          name,
          description,
          quote: true,
        })),
      }),
    refusePlace: () => (profile.catalog.type === 'dlf' ? NO_NEW_TABLES : undefined),
    perform: async (session, { action, input }) =>
      (await actions[action]!(session, input as never)) ?? {},
  };
}
