import type { Row, RowStream } from './rows.ts';
import type { Changelog } from './streams.ts';
import type { Column } from './types.ts';

/** What the engine said about a statement. It becomes `adapter_response` in run_results.json. */
export interface Response {
  readonly rowsAffected?: number;
  /** Further facts under their artifact names, such as `query_id`. */
  readonly details?: Readonly<Record<string, string | number | boolean>>;
}

export interface Result extends Response {
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
}

/** One connection. It runs one statement at a time and throws `DatabaseError` for a refused one. */
export interface Session {
  /**
   * Runs SQL to its end and returns its rows, up to `mostRows` or the end of that row's page. Of
   * several statements, the last gives the result.
   */
  execute(sql: string, mostRows?: number): Promise<Result>;
  /** Reads a query that may be larger than memory. */
  stream(sql: string): Promise<RowStream<Column>>;
  /** Runs a query as one that never finishes, for `show --follow`. `cancel` ends it too. */
  follow?(sql: string): Promise<Changelog>;
  /** Stops the running statement on the server, which makes its promise reject. */
  cancel(): Promise<void>;
  close(): Promise<void>;
}

/** An open engine. A run has one, and one session for each thread. */
export interface Driver<S extends Session = Session> {
  /** This server ignores the case of relations' names, though its dialect says otherwise. */
  readonly ignoresRelationCase?: boolean;
  connect(): Promise<S>;
  close(): Promise<void>;
}
