// Runs one statement to its end over a snapshot, and leaves no job behind.
import {
  type Column,
  DatabaseError,
  HeadraceError,
  type Result,
  type RowChange,
} from '@headrace/adapter';
import type { Options, Placement } from '../api.ts';
import { ENDED, JOB_ID, newJobId } from './cluster.ts';
import type { Page } from './pages.ts';
import type { Parts } from './session.ts';
import { flinkSettings } from './settings.ts';
import { snapshotOf, type Temporary } from './snapshot.ts';
import { clausesOf, type Outline, outlineOf } from '../outline.ts';
import { ownTopicOf } from './storage.ts';

interface Reading {
  readonly columns: readonly Column[];
  readonly pages: AsyncIterable<readonly RowChange[]>;
}

const NOTHING: Result = { columns: [], rows: [] };
const MODES = {
  // A batch job that started again would write its rows again.
  batch: { 'restart-strategy.type': 'none', 'table.dml-sync': 'true' },
  // Rows would otherwise be held back until each checkpoint.
  streaming: { 'restart-strategy.type': 'none', 'execution.checkpointing.mode': 'AT_LEAST_ONCE' },
};
/** How long a job may still reach the cluster after its statement was interrupted. */
const IN_FLIGHT_MS = 1000;
const NOT_A_SNAPSHOT = /unbounded table|INSERT-only table sources/;

export class Runner {
  readonly #parts: Parts;
  #running?: { readonly abort: AbortController; readonly end: () => Promise<unknown> };

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async run(sql: string, placement: Placement, mostRows = Infinity): Promise<Result> {
    const outline = outlineOf(sql);
    if (outline.kind !== 'query') return this.#change(sql, outline, placement);
    const { columns, pages } = await this.read(sql, 'batch', placement);
    const rows = [];
    for await (const changes of pages)
      for (const { row } of changes) if (rows.length < mostRows) rows.push(row);
    return { columns, rows };
  }

  async read(sql: string, mode: keyof typeof MODES, placement: Placement = {}): Promise<Reading> {
    const abort = new AbortController();
    const source = this.#pages(sql, mode, placement, abort.signal);
    this.#running = { abort, end: () => source.return() };
    const first = (await source.next()).value!;
    async function* pages(): Reading['pages'] {
      try {
        yield first.changes;
        for await (const page of source) yield page.changes;
        abort.signal.throwIfAborted();
      } finally {
        await source.return();
      }
    }
    return { columns: first.columns ?? [], pages: pages() };
  }

  /** Puts the statement's tables behind their snapshots, until the function that it gives is called. */
  async snapshot(sql: string): Promise<() => Promise<void>> {
    const { catalog } = this.#parts;
    const outline = outlineOf(sql);
    const { verb, target } = outline;
    const sink =
      verb === 'insert' && target ? await catalog.definition(catalog.resolve(target)) : undefined;
    return this.#create(snapshotOf(await catalog.inputsOf(outline), sink), sql);
  }

  async cancel(): Promise<void> {
    const running = this.#running;
    running?.abort.abort(
      new HeadraceError({ code: 'cancelled', message: 'The statement was cancelled.' }),
    );
    await running?.end().catch(() => {});
  }

  async *#pages(
    sql: string,
    mode: keyof typeof MODES,
    placement: Placement,
    signal: AbortSignal,
  ): AsyncGenerator<Page, void> {
    const id = newJobId();
    const settings = { ...settingsFor(mode, placement), [JOB_ID]: id };
    const release = mode === 'batch' ? await this.snapshot(sql) : undefined;
    let hasEnded = false;
    let isSubmitted = false;
    try {
      for await (const page of this.#parts.connection.pages({ sql, settings, signal })) {
        isSubmitted = true;
        yield page;
      }
      hasEnded = true;
    } catch (error) {
      isSubmitted ||= error instanceof DatabaseError;
      throw explained(error);
    } finally {
      if (!hasEnded) await this.#end(id, isSubmitted);
      await release?.();
    }
  }

  async #change(sql: string, outline: Outline, placement: Placement): Promise<Result> {
    const { catalog, connection, topics } = this.#parts;
    const { verb, target, kind } = outline;
    const relation = target && verb !== 'insert' ? catalog.resolve(target) : undefined;
    const existing = relation && (await catalog.definition(relation));
    const isNew = verb === 'create' && relation && !existing;
    const options: Options = isNew ? clausesOf(sql).options : {};
    const made = relation && ownTopicOf(relation, options);
    const dropped = verb === 'drop' && existing && ownTopicOf(existing.relation, existing.options);

    if (made) await topics.create(made, options.connector === 'upsert-kafka');
    if (dropped) await topics.check(dropped);
    let result = NOTHING;
    try {
      if (kind === 'write') await this.#write(sql, placement);
      else result = await connection.run({ sql, settings: flinkSettings(placement.properties) });
    } catch (error) {
      catalog.forget();
      // A CREATE TABLE AS that fails while it runs leaves its table, which then keeps its topic.
      if (made && error instanceof DatabaseError && !(await catalog.definition(relation)))
        await topics.delete(made);
      throw explained(error);
    }
    await catalog.note(outline);
    if (dropped && !outline.isView) await topics.delete(dropped);
    return ['create', 'drop', 'alter'].includes(verb) ? NOTHING : result;
  }

  #write(sql: string, placement: Placement): Promise<void> {
    const { cluster } = this.#parts;
    const abort = new AbortController();
    const { signal } = abort;
    const write = async (): Promise<void> => {
      const id = newJobId();
      const settings = settingsFor('batch', placement);
      const release = await this.snapshot(sql);
      try {
        if ((await cluster.submit(id, { sql, settings, signal })) === 'answered') return;
        const phase = await cluster.until(id, (now) => ENDED.has(now), signal);
        if (phase === 'FINISHED') return;
        throw new DatabaseError(
          (await cluster.jobManager?.failure(id)) ?? `The job ended as ${phase}.`,
          { sql },
        );
      } catch (error) {
        await this.#end(id, error instanceof DatabaseError);
        throw error;
      } finally {
        await release();
      }
    };
    const writing = write();
    this.#running = { abort, end: () => writing };
    return writing;
  }

  async #end(id: string, isSettled: boolean): Promise<void> {
    const { cluster } = this.#parts;
    const deadline = Date.now() + IN_FLIGHT_MS;
    if (!isSettled)
      await cluster.until(id, (phase) => phase !== undefined || Date.now() > deadline);
    await cluster.cancel(id);
  }

  async #create(temporaries: readonly Temporary[], shown: string): Promise<() => Promise<void>> {
    const { connection } = this.#parts;
    const release = async (): Promise<void> => {
      for (const { kind, name } of temporaries)
        await connection.configure(`drop temporary ${kind} if exists ${name}`);
    };
    try {
      for (const { kind, name, body } of temporaries)
        await connection.configure(`create temporary ${kind} ${name} ${body}`, shown);
    } catch (error) {
      await release();
      throw error;
    }
    return release;
  }
}

function settingsFor(
  mode: keyof typeof MODES,
  { name = 'headrace', properties }: Placement,
): Options {
  return {
    ...flinkSettings(properties),
    ...MODES[mode],
    'execution.runtime-mode': mode,
    'pipeline.name': name,
  };
}

function explained(error: unknown): unknown {
  if (!(error instanceof DatabaseError && NOT_A_SNAPSHOT.test(error.message))) return error;
  const advice =
    'Tables, tests and `show` read a snapshot, which this connector or format cannot give. Read it in a streaming_table, or with `show --follow`.';
  return new DatabaseError(`${error.message}\n${advice}`, error.statement);
}
