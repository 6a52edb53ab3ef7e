import {
  type Batch,
  type Changelog,
  type Column,
  HeadraceError,
  isDatabaseError,
  type Relation,
  renderRelation,
  type Result,
  type RowChange,
  type RowStream,
  type SchemaName,
} from '@headrace/adapter';
import type {
  Analysis,
  FlinkSession,
  Jobs,
  MaterializedTables,
  Placement,
  Storage,
  Tableflow,
  TableState,
  Trial,
} from '../api.ts';
import { batchOf } from '../changelog.ts';
import { dialect } from '../dialect.ts';
import { outlineOf, splitStatements } from '../outline.ts';
import { poll } from '../polling.ts';
import type { StoredTable } from './information-schema.ts';
import type { Deployments } from './jobs.ts';
import { patience } from './lifecycle.ts';
import type { MaterializedJobs } from './materialized-tables.ts';
import type { Profile } from './profile.ts';
import { finalRows, type OpenQuery, type Queries } from './queries.ts';
import { SNAPSHOT_MODE } from './resources.ts';
import { columnsOf } from './rows.ts';
import { groupsRows, stateOfPlan } from './state.ts';
import type { Statements, Submission } from './statements.ts';
import type { TableflowTopics, Topic } from './tableflow.ts';
import type { Tables } from './tables.ts';

/** What the sessions of a run share. */
export interface Cloud {
  readonly profile: Profile;
  readonly statements: Statements;
  readonly queries: Queries;
  readonly tables: Tables;
  readonly deployments: Deployments;
  readonly materialized: MaterializedJobs;
  readonly tableflow: TableflowTopics;
}

const CATALOG_PAUSE_MS = 200;

/** One thread's work, and the means to cancel it. */
export class ConfluentSession implements FlinkSession {
  readonly #cloud: Cloud;
  #work = new AbortController();

  readonly jobs: Jobs = {
    list: () => this.#cloud.deployments.list(this.#signal),
    deploy: (job) => this.#cloud.deployments.deploy(job, this.#signal),
    stop: (job) => this.#cloud.deployments.stop(job, this.#signal),
    resume: (job, placement) =>
      this.#cloud.deployments.resume(job, placement?.computePool, this.#signal),
    remove: (job) => this.#cloud.deployments.remove(job, this.#signal),
    carryOver: (old, next) => this.#cloud.deployments.carryOver(old, next, this.#signal),
  };

  readonly materializedTables: MaterializedTables = {
    list: () => this.#cloud.materialized.list(this.#signal),
    stop: (job) => this.#cloud.materialized.stop(job, this.#signal),
    resume: (job, placement) =>
      this.#cloud.materialized.resume(job, placement?.computePool, this.#signal),
    define: async (sql, placement) => {
      const signal = this.#signal;
      const [identifier, schema = this.#cloud.profile.dbname, database = null] =
        outlineOf(sql).target!.toReversed();
      await this.run(sql, placement);
      const { cluster, name } = await this.#topic({ database, schema, identifier: identifier! });
      await this.#cloud.materialized.awaitStart(cluster, name, sql, signal);
    },
  };

  readonly tableflow: Tableflow = {
    compare: async (relation, spec) =>
      this.#cloud.tableflow.compare(await this.#topic(relation), spec, this.#signal),
    apply: async (relation, spec) =>
      this.#cloud.tableflow.apply(await this.#topic(relation), spec, this.#signal),
  };

  constructor(cloud: Cloud) {
    this.#cloud = cloud;
  }

  async execute(sql: string, mostRows?: number): Promise<Result> {
    let result: Result = { columns: [], rows: [] };
    for (const statement of splitStatements(sql)) result = await this.run(statement, {}, mostRows);
    return result;
  }

  async run(sql: string, placement: Placement, mostRows?: number): Promise<Result> {
    const submission = { ...placement, sql, ...(placement.name && { labels: [] }) };
    try {
      return await this.#cloud.queries.run(
        outlineOf(sql).kind === 'other' ? submission : overSnapshot(submission),
        this.#signal,
        mostRows,
      );
    } finally {
      this.#cloud.tables.noteSent(sql);
    }
  }

  async stream(sql: string): Promise<RowStream<Column>> {
    const query = await this.#cloud.queries.open(overSnapshot({ sql }), this.#signal);
    return { columns: query.columns, batches: batchesOf(query) };
  }

  async follow(sql: string): Promise<Changelog> {
    const { columns, pages } = await this.#cloud.queries.open({ sql }, this.#signal);
    return { columns, changes: flatten(pages) };
  }

  async analyse(sql: string, placement?: Placement): Promise<Analysis> {
    const [traits, state] = await Promise.all([
      this.#cloud.statements.dryRun({ ...placement, sql }, this.#signal),
      this.#stateOf(sql, placement),
    ]);
    const columns = columnsOf(traits);
    const upsertKey = (traits.upsert_columns ?? []).map((position) => columns[position]!.name);
    return { columns, state, isAppendOnly: traits.is_append_only === true, upsertKey };
  }

  /** Some queries can be planned only over a snapshot, and others only as a stream. */
  async describeQuery(sql: string): Promise<Column[]> {
    const { statements } = this.#cloud;
    const traits = await statements.dryRun({ sql }, this.#signal).catch((error: unknown) => {
      if (!isDatabaseError(error)) throw error;
      return statements.dryRun(overSnapshot({ sql }), this.#signal);
    });
    return columnsOf(traits);
  }

  async validate(sql: string, placement?: Placement): Promise<void> {
    await this.#cloud.statements.dryRun({ ...placement, sql }, this.#signal);
  }

  rehearse({ create }: Trial, placement?: Placement): Promise<void> {
    return this.validate(create, placement);
  }

  describeTable(relation: Relation): Promise<StoredTable | undefined> {
    return this.#cloud.tables.describe(relation, this.#signal);
  }

  listTables(databases: readonly SchemaName[]): Promise<Map<string, StoredTable>[]> {
    return this.#cloud.tables.list(databases, this.#signal);
  }

  async listDatabases(catalog: string | null): Promise<string[]> {
    return [...(await this.#cloud.tables.clusters(catalog, this.#signal)).keys()];
  }

  storageFor(_relation: Relation, declared: Storage): Storage {
    return declared;
  }

  describeDrop({ identifier, schema }: Relation, table: TableState): string {
    if (table.kind === 'view') return `the view ${identifier}`;
    return hasTopic(table)
      ? `the Kafka topic ${identifier} in ${schema}, with all of its data and its schemas`
      : `the table ${identifier}, which has no topic`;
  }

  async drop(relation: Relation, table: TableState): Promise<void> {
    const { profile, tables, tableflow, materialized, deployments } = this.#cloud;
    const signal = this.#signal;
    if (hasTopic(table)) {
      await deployments.removeLoads(relation, signal);
      await tableflow.release(await this.#topic(relation), signal);
    }
    const kind = table.kind.replace('_', ' ');
    await this.run(`drop ${kind} if exists ${renderRelation(dialect, relation)}`, {});
    if (table.kind === 'view') return;
    const isGone = async (): Promise<true | undefined> => {
      tables.forget(relation);
      return (await tables.describe(relation, signal)) ? undefined : true;
    };
    const limit = patience(profile, signal, () => `${relation.identifier} is still being dropped`);
    await poll(isGone, { ...limit, minMs: CATALOG_PAUSE_MS });
    if (table.kind === 'materialized_table') materialized.forget();
  }

  /** Whoever waits for a bounded statement deletes it. A deployed one is left alone. */
  async cancel(): Promise<void> {
    this.#work.abort(new HeadraceError({ code: 'cancelled', message: 'Cancelled.' }));
    this.#work = new AbortController();
  }

  async close(): Promise<void> {}

  get #signal(): AbortSignal {
    return this.#work.signal;
  }

  async #stateOf(sql: string, placement?: Placement): Promise<Analysis['state']> {
    if (groupsRows(sql)) return 'stateful';
    try {
      const { rows } = await this.#cloud.queries.run(
        { ...placement, name: undefined, sql: `EXPLAIN ${sql}` },
        this.#signal,
      );
      return stateOfPlan(rows.map(([text]) => text as string).join('\n'));
    } catch (error) {
      if (isDatabaseError(error)) return 'unknown';
      throw error;
    }
  }

  async #topic({ database, schema, identifier }: Relation): Promise<Topic> {
    const clusters = await this.#cloud.tables.clusters(database, this.#signal);
    return { cluster: clusters.get(schema) ?? schema, name: identifier };
  }
}

function overSnapshot(submission: Submission): Submission {
  return { ...submission, properties: { ...submission.properties, [SNAPSHOT_MODE]: 'now' } };
}

function hasTopic({ kind, options }: TableState): boolean {
  return kind !== 'view' && (options.connector ?? 'confluent') === 'confluent';
}

/** Rows that may yet be retracted are held back until the end. */
async function* batchesOf(query: OpenQuery): AsyncGenerator<Batch> {
  if (query.traits.is_append_only === true) {
    for await (const page of query.pages)
      if (page.length > 0) yield batchOf(page.map(({ row }) => row));
    return;
  }
  const rows = await finalRows(query);
  if (rows.length > 0) yield batchOf(rows);
}

async function* flatten(pages: OpenQuery['pages']): AsyncGenerator<RowChange> {
  for await (const page of pages) yield* page;
}
