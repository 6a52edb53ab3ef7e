// CREATE TABLE, and what only it can set.
import {
  type Column,
  type ColumnDefinition,
  type CreateOptions,
  type Dialect,
  type Docs,
  type Problem,
  type Relation,
  renderRelation,
  unpinned,
} from '@headrace/adapter';
import { type Layout, layoutOf } from '../layout.ts';
import { need } from './link.ts';
import { requireSuited, termSql } from './partitioning.ts';
import type { DorisLakeSession } from './session.ts';
import { propertyList } from './sql.ts';
import { columnNamed, holdsProperty, RECORDED, ROW_MODES, type Stored } from './stored.ts';
import { storedColumn } from './types.ts';

export function layoutFor({ config, role, temporary }: CreateOptions): Layout {
  return layoutOf(role === 'batch' || temporary ? {} : config);
}

export function requiredBy(constraints: CreateOptions['constraints'] = []): string[] {
  return constraints.flatMap((each) => (each.type === 'not_null' ? each.columns : []));
}

export function storedColumns(
  dialect: Dialect,
  columns: readonly ColumnDefinition[],
  { constraints }: CreateOptions,
): Column[] {
  const required = requiredBy(constraints);
  return columns.map((column) => ({
    ...storedColumn(dialect, column),
    notNull: required.some((name) => dialect.nameKey(name) === dialect.nameKey(column.name)),
  }));
}

export function layoutSql(dialect: Dialect, layout: Layout): string {
  const { sortBy, partitionBy, properties, formatVersion = 2 } = layout;
  const order = sortBy.map(
    ({ column, direction, nullOrder }) =>
      `${dialect.quote(column)} ${direction} ${nullOrder.replace('-', ' ')}`,
  );
  const partitions = partitionBy.map((term) => termSql(dialect, term));
  // Without these modes Doris refuses MERGE, and it cannot add them later.
  const modes = formatVersion > 1 ? ROW_MODES.map((mode) => [mode, 'merge-on-read'] as const) : [];
  const all = {
    'format-version': String(formatVersion),
    ...Object.fromEntries(modes),
    ...properties,
  };
  return [
    ...(order.length > 0 ? [`order by (${order.join(', ')})`] : []),
    ...(partitions.length > 0 ? [`partition by list (${partitions.join(', ')}) ()`] : []),
    `properties ${propertyList(dialect, all)}`,
  ].join('\n');
}

export function createTableSql(
  dialect: Dialect,
  table: Relation,
  columns: readonly Column[],
  layout: Layout,
  docs?: Docs,
): string {
  const list = columns.map(({ name, nativeType, notNull }) => {
    const description = columnNamed(docs?.columns ?? [], name)?.description;
    const comment = description ? ` comment ${dialect.stringLiteral(description)}` : '';
    return `${dialect.quote(name)} ${nativeType}${notNull ? ' not null' : ''}${comment}`;
  });
  const record = (key: string, values: string[]): object => ({
    [key]: values.map(encodeURIComponent).join(','),
  });
  const own = {
    ...(docs?.relation && { comment: docs.relation }),
    ...layout.properties,
    ...record(
      RECORDED.required,
      columns.flatMap(({ name, notNull }) => (notNull ? [name] : [])),
    ),
    ...record(
      RECORDED.partitioning,
      layout.partitionBy.map((term) => termSql(dialect, term)),
    ),
  };
  const name = renderRelation(dialect, unpinned(table));
  return `create table ${name} (${list.join(', ')})\n${layoutSql(dialect, { ...layout, properties: own })}`;
}

export function requireCreatable(
  { link }: DorisLakeSession,
  columns: readonly Column[],
  layout: Layout,
): void {
  requireSuited(layout, columns);
  if (layout.sortBy.length > 0) need(link, 'A sort order');
  if (layout.formatVersion === 3) need(link, 'Format version 3');
}

/** Warns of the settings in which a table differs from its config, and which Doris cannot change. */
export function fixedSettings({ identifier }: Relation, stored: Stored, layout: Layout): Problem[] {
  const names = differences(stored, layout).join(', ');
  const message = `Doris cannot change ${names} of a table that exists, so ${identifier} keeps its own.`;
  const hint = 'Change it with another engine, or drop the table and build it again.';
  return names ? [{ code: 'unsupported_feature', message, hint }] : [];
}

function differences(stored: Stored, layout: Layout): string[] {
  const [had, wanted] = [stored, layout].map(({ sortBy }) => JSON.stringify(sortBy).toLowerCase());
  const versions = [stored.formatVersion, layout.formatVersion];
  return [
    ...(layout.sortBy.length > 0 && had !== wanted ? ['the sort order'] : []),
    ...(versions.every(Boolean) && versions[0] !== versions[1] ? ['the format version'] : []),
    ...Object.keys(layout.properties).filter(
      (key) => !holdsProperty(stored, key, layout.properties[key]!),
    ),
  ];
}
