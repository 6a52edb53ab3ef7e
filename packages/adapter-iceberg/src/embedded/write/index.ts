// What the embedded adapter is made of for writing. The work itself is loaded with a session.
import type {
  BulkLoader,
  Capabilities,
  Comments,
  EngineStep,
  Relation,
  Response,
  Session,
  Step,
} from '@headrace/adapter';
import type { Action } from './actions.ts';
import { stepOf } from './operations.ts';
import type { Writer } from './writer.ts';

export { embeddedOperations } from './operations.ts';

interface WritingSession extends Session {
  readonly writer: Writer;
}

export const capabilities: Partial<Capabilities> = {
  transactions: 'ddl',
  batchTables: 'temporary',
};

export const loader: BulkLoader<WritingSession> = {
  load: ({ writer }, into, rows, options) => writer.load(into, rows, options?.mark),
};

export function perform({ writer }: WritingSession, { input }: EngineStep): Promise<Response> {
  return writer.perform(input.action as Action);
}

export function comment(table: Relation, comments: Comments): Step[] {
  return [stepOf({ kind: 'comment', table, comments })];
}
