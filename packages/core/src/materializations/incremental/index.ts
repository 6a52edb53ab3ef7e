import { type Build, type Plan, renderRelation } from '@headrace/adapter';
import type { ExecuteContext } from '../../compile/execute-context.ts';
import { createTable, distinctKey } from '../table.ts';
import { Change, keepRows, queryColumns, storedTable } from './change.ts';
import { fitColumns } from './columns.ts';
import { ColumnSet, listOf, textOf } from './names.ts';
import { chooseStrategy, mergeKey, refuseMisspeltColumns, type Strategy } from './strategies.ts';
import { withinWindow } from './window.ts';

export { incrementalRefusal } from './refusal.ts';

export async function incremental(given: Build, context: ExecuteContext): Promise<Plan> {
  const { config, capabilities, dialect, existing, window, empty, fullRefresh } = given;
  const { name, builtIn, macro } = chooseStrategy(config, capabilities, context.macros);
  const incoming = await queryColumns(given, given.sql);
  const windowed = await withinWindow(given, incoming, context);
  const keyIn = (build: Build): string[] =>
    distinctKey(build, incoming.all) ??
    (name === 'merge' && !macro
      ? mergeKey(config, incoming).map((each) => dialect.quote(each))
      : []);
  if (existing?.type !== 'table' || (fullRefresh && !empty)) {
    const plan = await createTable(windowed, 'created table', { keys: [keyIn(windowed)] });
    if (existing?.type !== 'table') return plan;
    return { ...plan, destroys: [`the rows that ${existing.identifier} has gathered`] };
  }

  const { operations, columns: stored } = await storedTable(windowed);
  const build = { ...windowed, operations };
  const key = keyIn(build);
  const mode = fullRefresh ? 'append_new_columns' : textOf(config.on_schema_change, 'ignore');
  const table = new ColumnSet(dialect, stored);
  const columns = fitColumns(build, table, incoming, mode);
  if (name === 'merge')
    refuseMisspeltColumns(config, new ColumnSet(dialect, [...stored, ...incoming.without(table)]));
  if (empty) return keepRows(build, context, columns);
  const partitions = context.engine.adapter.lake?.partitionColumns(config);
  if (name === 'insert_overwrite' && !macro && wouldStandEmpty(build, partitions)) {
    return { ...(await createTable(build, 'overwrote')), action: 'overwrite' };
  }

  if (builtIn?.deletesBy === 'partition_by' && partitions)
    for (const column of partitions) columns.written.require(column, 'partition_by');
  else if (builtIn?.deletesBy)
    await requireInBatch(build, builtIn.deletesBy, incoming, columns.written);
  const change = new Change(build, context, columns);
  const isStreamed = change.isDirect && !macro && !needsHeldBatch(build, builtIn!);
  const batch = change.requireUnique(change.takeBatch(incoming, isStreamed), incoming.all, key);
  const { query, others } = change.incoming(batch);
  return change.plan(builtIn?.action ?? 'merge', builtIn?.summary ?? `applied ${name}`, (into) =>
    macro
      ? [
          {
            kind: 'macro',
            name: 'incremental_strategy_sql',
            args: [macro, into, batch.relation!],
            returnsSql: true,
          },
        ]
      : builtIn!.write({
          operations,
          dialect,
          into,
          query,
          others,
          columns: columns.written,
          config,
          window,
          partitions,
        }),
  );
}

/**
 * Deleting by key reads the batch twice. And a window that is computed from its own table could
 * not be sent again after a lost reply, which would cost a rebuild all its batches.
 */
function needsHeldBatch(
  { window, sql, dialect, relation }: Build,
  { deletesBy }: Strategy,
): boolean {
  if (window) return sql.includes(renderRelation(dialect, relation));
  return deletesBy === 'unique_key';
}

/** SQL would take a column that the batch lacks from the table, where every row matches itself. */
async function requireInBatch(
  build: Build,
  setting: string,
  incoming: ColumnSet,
  written: ColumnSet,
): Promise<void> {
  for (const part of incoming.keyParts(build.config[setting])) {
    if (incoming.find(part)) written.require(part, setting);
    else await queryColumns(build, `select ${part} from (\n${build.sql}\n) as batch`);
  }
}

/** Whether a run that died while it overwrote the table could leave it with no rows at all. */
function wouldStandEmpty({ config, capabilities }: Build, partitions?: string[]): boolean {
  const isAtomic = capabilities.replaceRows === 'atomic' || capabilities.transactions === 'ddl';
  return !isAtomic && (partitions ?? listOf(config.partition_by)).length === 0;
}
