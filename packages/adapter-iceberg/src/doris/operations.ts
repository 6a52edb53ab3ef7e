import {
  type Build,
  type Dialect,
  type Relation,
  renderRelation,
  renderSchema,
  sqlStep,
  standardOperations,
  type Step,
  type StoredTable,
  type TableOperations,
  type TailoredNode,
  unpinned,
} from '@headrace/adapter';
import { branchRefusal, canPromote } from '../evolution.ts';
import { layoutOf } from '../layout.ts';
import type { ACTIONS } from './actions.ts';
import { adding, dropping, evolutionInPlace, modifying } from './columns.ts';
import {
  createTableSql,
  fixedSettings,
  layoutFor,
  layoutSql,
  requiredBy,
  storedColumns,
} from './definition.ts';
import { unsupported } from './link.ts';
import { partitionChanges, requireSuited } from './partitioning.ts';
import type { DorisLakeSession } from './session.ts';
import { alterTable } from './sql.ts';
import { readStored } from './stored.ts';
import { storedColumn, storedType } from './types.ts';

export function step<Name extends keyof typeof ACTIONS>(
  action: Name,
  input: Parameters<(typeof ACTIONS)[Name]>[1],
  shown: readonly Step[] = [],
): Step[] {
  const sql = shown.flatMap((each) => (each.kind === 'sql' ? [each.sql] : [])).join(';\n');
  return [{ kind: 'engine', action, input: { ...input }, sql: sql || undefined }];
}

/** As they are here they serve users' macros. `tailor` gives those that choose a safe route. */
export function lakeOperations(dialect: Dialect): TableOperations {
  const name = (relation: Relation): string => renderRelation(dialect, unpinned(relation));
  const alter = (table: Relation, clauses: readonly string[]): Step[] =>
    step('alterColumns', { table, clauses });
  const plain: TableOperations = {
    ...standardOperations(dialect),
    tailor: async (node) => tailored(plain, node),
    inspect,
    createSchema: (schema) => [
      sqlStep(`create database if not exists ${renderSchema(dialect, schema)}`),
    ],
    dropSchema: (schema) => [
      sqlStep(`drop database if exists ${renderSchema(dialect, schema)} force`),
    ],
    createTable: (table, columns, options) => [
      sqlStep(
        createTableSql(
          dialect,
          table,
          storedColumns(dialect, columns, options),
          layoutFor(options),
          options.docs,
        ),
      ),
    ],
    createTableAs: (table, query, options) => [
      sqlStep(
        `create table ${name(table)}\n${layoutSql(dialect, layoutFor(options))}\nas\n${query}\n`,
      ),
    ],
    createView({ identifier }) {
      throw unsupported(
        `${identifier} is a view, which Doris cannot create in an Iceberg catalog.`,
        "Use materialized='table' or 'ephemeral'.",
      );
    },
    drop(relation) {
      if (relation.pin) throw branchRefusal(relation, 'drop the table');
      return [sqlStep(`drop ${relation.type} if exists ${name(relation)}`)];
    },
    truncate: (table) => step('clear', { table }),
    rename(from, to) {
      if (from.pin) throw branchRefusal(from, 'rename the table');
      return [sqlStep(alterTable(dialect, from, `rename ${dialect.quote(to.identifier)}`))];
    },
    canWiden: ({ type }, wider) =>
      storedType(wider).kind === wider.kind && canPromote(type, storedType(wider)),
    addColumns: (table, columns) =>
      alter(
        table,
        adding(
          dialect,
          columns.map((column) => storedColumn(dialect, column)),
        ),
      ),
    dropColumns(table, names) {
      if (table.pin) throw branchRefusal(table, `drop the column ${names[0]}`);
      return alter(table, dropping(dialect, names));
    },
    alterColumnType(table, column, nativeType) {
      const wanted = storedColumn(dialect, { name: column.name, nativeType });
      if (table.pin) throw branchRefusal(table, `change the type of ${column.name}`);
      const { promoted } = evolutionInPlace(table, [column], [wanted]);
      return alter(
        table,
        promoted.map((each) => modifying(dialect, { ...column, ...each })),
      );
    },
  };
  return plain;
}

function tailored(plain: TableOperations, { scratch, warn, mark }: TailoredNode): TableOperations {
  return {
    ...plain,
    createTable: (table, columns, options) =>
      step('createTable', { table, columns, options, mark }),
    createTableAs: (table, query, options) =>
      step(
        'buildTable',
        { table, query, options, scratch: scratch('new'), warn, mark },
        plain.createTableAs(table, query, options),
      ),
    insert: (table, columns, query) =>
      step('append', { table, rows: { columns, query } }, plain.insert(table, columns, query)),
    merge(table, rows, merge) {
      const shown = plain.merge(table, rows, merge);
      const [{ sql }] = shown as [Step & { sql: string }];
      return step('mergeRows', { table, rows, merge, sql }, shown);
    },
    replaceRows: (table, rows, scope) =>
      step('replaceRows', { table, rows, scope }, plain.replaceRows(table, rows, scope)),
  };
}

/** A change of `partition_by` is made just before the rows are written, when its columns are there. */
async function inspect(build: Build): Promise<StoredTable> {
  const { relation, reader, operations, config, dialect } = build;
  const stored = await reader.use((session) => readStored(session as DorisLakeSession, relation));
  const { columns } = stored;
  const layout = layoutOf(config);
  for (const problem of fixedSettings(relation, stored, layout)) build.warn(problem);
  const isEvolving = !relation.pin && partitionChanges(dialect, stored, layout).length > 0;
  const incoming = isEvolving ? await reader.describeQuery(build.sql) : [];
  requireSuited({ ...(isEvolving ? layout : stored), sortBy: [] }, [...columns, ...incoming]);

  // Doris cannot make a column required later, nor show that another engine has.
  const required = requiredBy(build.contract?.constraints);
  const prepared = (table: Relation, write: readonly Step[]): Step[] => {
    if (table.identifier !== relation.identifier) return [...write];
    return [
      ...(isEvolving ? step('applyLayout', { table, layout }) : []),
      ...write.map((each) =>
        each.kind === 'engine' ? { ...each, input: { ...each.input, required } } : each,
      ),
    ];
  };
  return {
    columns,
    operations: {
      ...operations,
      insert: (table, ...rest) => prepared(table, operations.insert(table, ...rest)),
      merge: (table, ...rest) => prepared(table, operations.merge(table, ...rest)),
      replaceRows: (table, ...rest) => prepared(table, operations.replaceRows(table, ...rest)),
    },
  };
}
