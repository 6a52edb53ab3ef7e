// Statements that live only as long as someone waits for them.
import { type Column, HeadraceError, type Result, type RowChange } from '@headrace/adapter';
import { foldChanges } from '../changelog.ts';
import { outlineOf } from '../outline.ts';
import { poll } from '../polling.ts';
import type { Plane } from './plane.ts';
import { hasEnded, hasStarted, phaseOf, type Statement, type Traits } from './resources.ts';
import { changeOf, columnsOf, type WireChange } from './rows.ts';
import type { Statements, Submission } from './statements.ts';

interface Page {
  readonly metadata?: { readonly next?: string };
  readonly results?: { readonly data?: readonly WireChange[] };
}

export interface OpenQuery {
  readonly name: string;
  readonly columns: readonly Column[];
  readonly traits: Traits;
  /** They end only if the statement has completed. Leaving the loop deletes it. */
  readonly pages: AsyncIterable<RowChange[]>;
}

/** A statement that has failed may go on giving empty pages, so its phase is read now and then. */
const EMPTY_PAGES_PER_CHECK = 5;

export class Queries {
  readonly #plane: Plane;
  readonly #statements: Statements;
  readonly #live = new Set<string>();

  constructor(plane: Plane, statements: Statements) {
    this.#plane = plane;
    this.#statements = statements;
  }

  /** Runs a bounded statement to its end. */
  run(submission: Submission, signal: AbortSignal, mostRows?: number): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      const query = await this.open(submission, signal);
      return {
        columns: query.columns,
        rows: await finalRows(query, mostRows),
        details: { query_id: query.name },
      };
    };
    return givesRows(submission.sql) ? attempt() : this.#statements.whenSettled(attempt, signal);
  }

  async open(submission: Submission, signal: AbortSignal): Promise<OpenQuery> {
    const submitted = await this.#submit(submission, signal);
    const { name } = submitted;
    try {
      const hasRows = givesRows(submission.sql);
      const isReady = (statement: Statement): boolean =>
        hasEnded(statement) ||
        (hasRows && hasStarted(statement) && Boolean(statement.status?.traits));
      const statement = await this.#statements.until(submitted, isReady, signal);
      await this.#check(statement, signal);
      const traits = statement.status?.traits ?? {};
      const columns = hasRows ? columnsOf(traits) : [];
      return { name, columns, traits, pages: this.#pages(statement, columns, signal) };
    } catch (error) {
      this.#end(name);
      throw error;
    }
  }

  /** Deletes those that were opened and never read to an end. */
  async close(): Promise<void> {
    for (const name of this.#live) this.#end(name);
    await this.#statements.drain();
  }

  async #submit(submission: Submission, signal: AbortSignal): Promise<Statement> {
    const { name = this.#statements.newName(), labels = ['hidden'] } = submission;
    // A name of our own making can be deleted blindly, if no reply ever comes.
    if (!submission.name) this.#live.add(name);
    const statement = await this.#statements.submit({ ...submission, name, labels }, signal);
    if (!statement) return this.#submit({ ...submission, name: undefined }, signal);
    this.#live.add(name);
    return statement;
  }

  async *#pages(
    opened: Statement,
    columns: readonly Column[],
    signal: AbortSignal,
  ): AsyncGenerator<RowChange[]> {
    const { name } = opened;
    let statement = opened;
    let emptyPages = 0;
    let next = columns.length > 0 ? `${this.#statements.path(name)}/results` : undefined;
    const refresh = async (): Promise<void> => {
      statement = await this.#statements.get(name, signal);
      await this.#check(statement, signal);
    };
    const readPage = async (): Promise<readonly WireChange[] | undefined> => {
      const page = await this.#plane
        .send<Page>('GET', next!, { signal })
        .catch(async (error: unknown) => {
          await refresh();
          throw error;
        });
      if (!page?.results) {
        await refresh();
        throw noResults(name);
      }
      const changes = page.results.data ?? [];
      next = page.metadata?.next;
      if (changes.length > 0 || !next) return changes;
      emptyPages += 1;
      if (emptyPages % EMPTY_PAGES_PER_CHECK === 0 && !hasEnded(statement)) await refresh();
      return undefined;
    };
    try {
      while (next)
        yield (await poll(readPage, { signal })).map((change) => changeOf(change, columns));
      // The pages also end when a statement fails or is stopped, and such a result is not whole.
      await this.#check(await this.#statements.until(statement, hasEnded, signal), signal);
    } finally {
      this.#end(name);
    }
  }

  async #check(statement: Statement, signal: AbortSignal): Promise<void> {
    if (hasEnded(statement) && phaseOf(statement) !== 'COMPLETED')
      throw await this.#statements.failure(statement, signal);
  }

  #end(name: string): void {
    if (this.#live.delete(name)) this.#statements.discard(name);
  }
}

export async function finalRows(
  { pages, traits }: OpenQuery,
  mostRows = Infinity,
): Promise<Result['rows']> {
  // Any change may take back an earlier one, unless the query only appends.
  const most = traits.is_append_only ? mostRows : Infinity;
  const changes: RowChange[] = [];
  for await (const page of pages)
    for (const change of page) if (changes.length < most) changes.push(change);
  return foldChanges(changes, traits.upsert_columns ?? []);
}

function givesRows(sql: string): boolean {
  const { isDdl, kind } = outlineOf(sql);
  return !isDdl && kind !== 'write';
}

function noResults(name: string): HeadraceError {
  return new HeadraceError({
    code: 'statement_lost',
    message: `Confluent Cloud no longer has the results of ${name}.`,
    hint: 'Run again.',
  });
}
