import {
  type Changelog,
  type Column,
  type ExistingRelation,
  type Relation,
  type Result,
  type RowStream,
  type SchemaName,
} from '@headrace/adapter';
import type {
  Analysis,
  FlinkSession,
  Jobs,
  Placement,
  Storage,
  TableState,
  Trial,
} from '../api.ts';
import { batchOf } from '../changelog.ts';
import { type Catalog, describedColumn } from './catalog.ts';
import type { Cluster } from './cluster.ts';
import type { Connection } from './connection.ts';
import { RECORD_PREFIX } from './job-records.ts';
import { analysisOf } from './plans.ts';
import type { Profile } from './profile.ts';
import { rehearse } from './rehearsal.ts';
import { Runner } from './runner.ts';
import { flinkSettings } from './settings.ts';
import { nameSql, outlineOf, splitStatements } from '../outline.ts';
import { asDeclared, ownTopicOf, storageFor, unique } from './storage.ts';
import type { Topics } from './topics.ts';

export interface Parts {
  readonly profile: Profile;
  readonly connection: Connection;
  readonly catalog: Catalog;
  readonly cluster: Cluster;
  readonly jobs: Jobs;
  readonly topics: Topics;
}

export class GatewaySession implements FlinkSession {
  readonly #parts: Parts;
  readonly #runner: Runner;
  readonly catalog: Catalog;
  readonly jobs: Jobs;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#runner = new Runner(parts);
    this.catalog = parts.catalog;
    this.jobs = parts.jobs;
  }

  execute(sql: string, mostRows?: number): Promise<Result> {
    return this.run(sql, {}, mostRows);
  }

  async run(sql: string, placement: Placement, mostRows?: number): Promise<Result> {
    let result: Result = { columns: [], rows: [] };
    for (const statement of splitStatements(sql))
      result = await this.#runner.run(statement, placement, mostRows);
    return result;
  }

  async stream(sql: string): Promise<RowStream<Column>> {
    const { columns, pages } = await this.#runner.read(sql, 'batch');
    async function* batches(): RowStream['batches'] {
      for await (const changes of pages)
        if (changes.length > 0) yield batchOf(changes.map(({ row }) => row));
    }
    return { columns, batches: batches() };
  }

  async follow(sql: string): Promise<Changelog> {
    const { columns, pages } = await this.#runner.read(sql, 'streaming');
    async function* changes(): Changelog['changes'] {
      for await (const page of pages) yield* page;
    }
    return { columns, changes: changes() };
  }

  async describeQuery(sql: string): Promise<Column[]> {
    const { connection } = this.#parts;
    const view = nameSql(`__hr_${unique()}`);
    await connection.run({
      sql,
      prefix: `create temporary view if not exists ${view} as`,
      repeatable: true,
    });
    const rows = await connection.ask(`describe ${view}`);
    await connection.configure(`drop temporary view if exists ${view}`);
    return rows.map(describedColumn);
  }

  async analyse(sql: string, placement?: Placement): Promise<Analysis> {
    return analysisOf(await this.#explain(sql, placement), await this.describeQuery(sql));
  }

  /** Flink can plan only what would run a job. */
  async validate(sql: string, placement?: Placement): Promise<void> {
    if (outlineOf(sql).kind !== 'other') await this.#explainSnapshot(sql, placement);
  }

  async rehearse(trial: Trial, placement?: Placement): Promise<void> {
    const { use, isStreaming } = trial;
    await rehearse(trial, this.#parts, this.#runner, () =>
      isStreaming ? this.#explain(use, placement) : this.#explainSnapshot(use, placement),
    );
  }

  async listRelations(schemas: readonly SchemaName[]): Promise<ExistingRelation[]> {
    const relations: ExistingRelation[] = [];
    for (const { database, schema } of schemas)
      for (const [identifier, type] of await this.catalog.listing({ database, schema }))
        if (!identifier.startsWith(RECORD_PREFIX))
          relations.push({ database, schema, identifier, type });
    return relations;
  }

  async describeTable(relation: Relation): Promise<TableState | undefined> {
    const found = await this.catalog.definition(relation);
    if (!found) return undefined;
    const { kind, columns, primaryKey, comment } = found;
    return { kind, columns, primaryKey, comment, ...asDeclared(found) };
  }

  storageFor(relation: Relation, declared: Storage, primaryKey: readonly string[]): Storage {
    return storageFor(this.#parts.profile, relation, declared, primaryKey);
  }

  describeDrop(relation: Relation, { kind, options }: TableState): string {
    const { identifier } = relation;
    if (kind === 'view') return `the view ${identifier}`;
    if (ownTopicOf(relation, options)) return `the topic ${options.topic} and all its rows`;
    if (!options.connector) return `the table ${identifier} and all its rows`;
    const place = options.topic ?? options.path ?? options['table-name'] ?? options.connector;
    return `the definition of ${identifier}, but not its rows in ${place}`;
  }

  async drop({ database, schema, identifier }: Relation, { kind }: TableState): Promise<void> {
    const name = nameSql(database ?? this.#parts.profile.catalog, schema, identifier);
    await this.execute(`drop ${kind} if exists ${name}`);
  }

  cancel(): Promise<void> {
    return this.#runner.cancel();
  }

  async close(): Promise<void> {
    await this.cancel();
    await this.#parts.connection.close();
  }

  async #explain(sql: string, placement?: Placement, mode = 'streaming'): Promise<string> {
    const settings = { ...flinkSettings(placement?.properties), 'execution.runtime-mode': mode };
    const prefix = 'explain changelog_mode';
    const { rows } = await this.#parts.connection.run({ sql, prefix, settings, repeatable: true });
    return rows[0]![0] as string;
  }

  async #explainSnapshot(sql: string, placement?: Placement): Promise<void> {
    const release = await this.#runner.snapshot(sql);
    await this.#explain(sql, placement, 'batch').finally(release);
  }
}
