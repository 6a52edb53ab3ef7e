import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import {
  type Adapter,
  type Capabilities,
  type Driver,
  type EngineReader,
  type ExistingRelation,
  isHeadraceError,
  type Pin,
  type Problem,
  type RelationType,
  renderRelation,
  type SchemaName,
  type Session,
  type Step,
} from '@headrace/adapter';
import {
  build,
  cellText,
  type Event,
  lake,
  type LakeOptions,
  type LakeReport,
  type NodeResult,
  type RunOptions,
  type RunOutcome,
  stopStreams,
} from '@headrace/core';
import type { Case, Files, Subject } from './case.ts';
import { type Fault, FaultyEngine } from './faults.ts';

export const PROJECT_FILE = 'name: probe\nprofile: probe\nmodels:\n  +materialized: table\n';

export interface BuildOptions extends RunOptions {
  readonly fault?: Fault;
  /** Run in place of `build`. */
  readonly command?: (options: RunOptions) => Promise<RunOutcome>;
}

export interface Attempt {
  readonly success: boolean;
  /** By node name. Empty when the command stopped before its first node. */
  readonly results: ReadonlyMap<string, NodeResult>;
  readonly problems: readonly Problem[];
  readonly events: readonly Event[];
  readonly hasStruck: boolean;
}

interface Place {
  readonly adapter: Adapter;
  readonly capabilities: Capabilities;
  readonly directory: string;
  readonly schema: SchemaName;
  readonly driver: Driver;
}

/** A case's project folder and scratch schema. */
export class Sandbox {
  readonly capabilities: Capabilities;
  readonly adapter: Adapter;
  readonly #place: Place;

  private constructor(place: Place) {
    this.#place = place;
    this.adapter = place.adapter;
    this.capabilities = place.capabilities;
  }

  /** Runs a case, and then removes all that it made. */
  static async around(subject: Subject, capabilities: Capabilities, each: Case): Promise<void> {
    const { adapter, schema = `headrace_${randomBytes(6).toString('hex')}` } = subject;
    const directory = mkdtempSync(join(tmpdir(), 'headrace-conformance-'));
    let driver: Driver | undefined;
    try {
      const fields = subject.profile({ schema, directory });
      const profile = adapter.profile.parse(fields);
      const target = adapter.describeTarget(profile);
      assert.equal(target.schema, schema, 'The profile must use the schema that it is given.');
      driver = await adapter.open(profile, {
        projectDirectory: directory,
        workingDirectory: directory,
      });
      const name = { database: target.database, schema };
      const sandbox = new Sandbox({ adapter, capabilities, directory, driver, schema: name });
      const outputs = { probe: { ...fields, type: adapter.type } };
      sandbox.write({
        'profiles.yml': JSON.stringify({ probe: { target: 'probe', outputs } }),
        'dbt_project.yml': PROJECT_FILE,
        ...each.files,
      });
      await sandbox.#check(each, subject.schema !== undefined);
    } finally {
      await driver?.close();
      rmSync(directory, { recursive: true, force: true });
    }
  }

  async #check({ check, needs }: Case, isLent: boolean): Promise<void> {
    const { operations } = this.adapter;
    const { schema } = this.#place;
    if (isLent) assert.deepEqual(await this.relations(), {}, `${schema.schema} must be empty.`);
    try {
      await check(this);
    } finally {
      if (needs?.streams) await this.attempt({ command: stopStreams });
      const drops = (await this.#list()).flatMap((relation) => operations.drop(relation));
      // Loads record their deletes in the second.
      const made = isLent ? [] : [schema, { ...schema, schema: `${schema.schema}__headrace` }];
      const steps = [...drops, ...made.flatMap((each) => operations.dropSchema(each))];
      await this.#withSession((session) => this.#apply(session, steps));
    }
  }

  write(files: Files): void {
    for (const [path, contents] of Object.entries(files)) {
      const file = join(this.#place.directory, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, contents);
    }
  }

  read(path: string): string {
    return readFileSync(join(this.#place.directory, path), 'utf8');
  }

  remove(path: string): void {
    rmSync(join(this.#place.directory, path), { force: true });
  }

  /** Runs `build`, which may fail. It has `--full-refresh` where the engine replaces no other way. */
  async attempt({ fault, command = build, ...options }: BuildOptions = {}): Promise<Attempt> {
    const { directory, driver } = this.#place;
    const engine = new FaultyEngine(this.adapter, driver, fault);
    const events: Event[] = [];
    try {
      const { success, results } = await command({
        cwd: directory,
        profilesDir: directory,
        adapters: [engine.adapter],
        writeJson: false,
        fullRefresh: this.capabilities.replaceTable === 'none',
        onEvent: (event) => events.push(event),
        ...options,
      });
      return {
        success,
        results: new Map(results.map((result) => [result.node.name, result])),
        problems: results.flatMap((result) => result.problems),
        events,
        hasStruck: engine.hasStruck,
      };
    } catch (error) {
      if (!isHeadraceError(error)) throw error;
      const { problems } = error;
      return { success: false, results: new Map(), problems, events, hasStruck: engine.hasStruck };
    }
  }

  /** Like `attempt`, and it has to succeed. */
  async build(options?: BuildOptions): Promise<void> {
    const { success, problems } = await this.attempt(options);
    assert.ok(success, problems.map(({ file, message }) => `${file}: ${message}`).join('\n'));
  }

  /** Runs an action of `headrace lake`. */
  lake(options: LakeOptions): Promise<LakeReport[]> {
    const { directory, driver } = this.#place;
    const { adapter } = new FaultyEngine(this.adapter, driver, undefined);
    return lake({ cwd: directory, profilesDir: directory, adapters: [adapter], ...options });
  }

  /** A relation's rows as text, in the order of that text. NULL stays null. */
  async rows(identifier: string, pin?: Pin): Promise<(string | null)[][]> {
    const name = renderRelation(this.adapter.dialect, { ...this.#place.schema, identifier, pin });
    const { rows } = await this.#withSession((session) => session.execute(`select * from ${name}`));
    return rows
      .map((row) => row.map((cell) => (cell === null ? null : cellText(cell))))
      .toSorted((a, b) => (String(a) < String(b) ? -1 : 1));
  }

  /** How many rows a session keeps of a query, when it is told that `mostRows` are enough. */
  async countKept(query: string, mostRows: number): Promise<number> {
    return (await this.#withSession((session) => session.execute(query, mostRows))).rows.length;
  }

  /** Adds a query's rows to a table, as a writer other than Headrace would. */
  async insert(identifier: string, query: string): Promise<void> {
    const name = renderRelation(this.adapter.dialect, { ...this.#place.schema, identifier });
    await this.#withSession((session) => session.execute(`insert into ${name} ${query}`));
  }

  /** Makes an empty table anew, as a writer other than Headrace would. */
  async recreate(identifier: string): Promise<void> {
    const { operations } = this.adapter;
    const table = { ...this.#place.schema, identifier, type: 'table' as const };
    const columns = [{ name: 'id', nativeType: 'int' }];
    await this.#withSession(async (session) => {
      const reader = { use: (work) => work(session) } as EngineReader;
      const node = { config: {}, reader, scratch: () => table };
      const fitted = (await operations.tailor?.(node)) ?? operations;
      const create = fitted.createTable(table, columns, { config: {} });
      await this.#apply(session, [...operations.drop(table), ...create]);
    });
  }

  async columnNames(identifier: string): Promise<string[]> {
    const columns = await this.#withSession((session) =>
      this.adapter.catalog.listColumns(session, { ...this.#place.schema, identifier }),
    );
    return columns.map(({ name }) => name);
  }

  /** All that the schema holds, by name. */
  async relations(): Promise<Record<string, RelationType>> {
    const relations = await this.#list();
    return Object.fromEntries(relations.map(({ identifier, type }) => [identifier, type]));
  }

  /** Removes the schema whose name is the sandbox's and then `suffix`, and says what it held. */
  async dropSchema(suffix: string): Promise<string[]> {
    const { operations } = this.adapter;
    const schema = { ...this.#place.schema, schema: this.#place.schema.schema + suffix };
    const held = await this.#list([schema]);
    const steps = [
      ...held.flatMap((each) => operations.drop(each)),
      ...operations.dropSchema(schema),
    ];
    await this.#withSession((session) => this.#apply(session, steps));
    return held.map(({ identifier }) => identifier);
  }

  #list(schemas = [this.#place.schema]): Promise<ExistingRelation[]> {
    return this.#withSession((session) => this.adapter.catalog.listRelations(session, schemas));
  }

  async #apply(session: Session, steps: readonly Step[]): Promise<void> {
    for (const step of steps) {
      if (step.kind === 'sql') await session.execute(step.sql);
      else if (step.kind === 'atomic') await this.#apply(session, step.steps);
      else if (step.kind === 'engine') await this.adapter.perform!(session, step);
    }
  }

  async #withSession<T>(work: (session: Session) => Promise<T>): Promise<T> {
    const session = await this.#place.driver.connect();
    try {
      return await work(session);
    } finally {
      await session.close();
    }
  }
}
