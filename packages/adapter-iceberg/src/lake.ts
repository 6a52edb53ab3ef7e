// What branches, history and upkeep need of a compute. Embedded DuckDB and Doris each provide it.
import type {
  Adapter,
  Capabilities,
  Counts,
  Relation,
  Session,
  TableHistory,
} from '@headrace/adapter';
import type { Layout, Term } from './layout.ts';
import type { Profile } from './profile.ts';

export interface LakeSession extends Session, TableHistory {
  /** Changes the partitioning, sort order and properties where they differ, and no rows. */
  applyLayout(table: Relation, layout: Layout): Promise<void>;
  /** How new rows are split. */
  partitioning(table: Relation): Promise<readonly Term[]>;
  expireSnapshots(
    table: Relation,
    keep: { olderThan?: number; retainLast?: number },
  ): Promise<Counts>;
  /** The options have Iceberg's names, such as `target-file-size-bytes`. */
  rewriteDataFiles(table: Relation, options: Readonly<Record<string, string>>): Promise<Counts>;
  rewriteManifests(table: Relation): Promise<Counts>;
}

/** The parts of the adapter that depend on the compute. */
export type Compute<S extends LakeSession = LakeSession> = Omit<
  Adapter<Profile, S>,
  'contract' | 'type' | 'version' | 'profile' | 'describeTarget' | 'capabilities'
> & {
  /** Those that it has beyond what every compute has. */
  readonly capabilities?: Partial<Capabilities>;
};

/** The table property that says which project, target and node made it. */
export const MARK_PROPERTY = 'headrace.made-by';
