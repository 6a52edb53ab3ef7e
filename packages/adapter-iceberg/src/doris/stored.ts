// What Doris says of a table that exists.
import {
  type Column,
  isDatabaseError,
  type Relation,
  renderRelation,
  sqlTokens,
  unpinned,
} from '@headrace/adapter';
import { layoutOf, type Layout } from '../layout.ts';
import { has, recordsOf } from './link.ts';
import type { DorisLakeSession } from './session.ts';

export interface StoredColumn extends Column {
  readonly comment?: string;
}

export interface Stored extends Layout {
  readonly columns: readonly StoredColumn[];
  /** If not, the table may have partitions that `partitionBy` lacks. */
  readonly isPartitioningSure: boolean;
}

export const ROW_MODES = ['write.delete.mode', 'write.update.mode', 'write.merge.mode'];

/** Doris shows every column as nullable, and older releases show no partitioning. These keep both. */
export const RECORDED = { required: 'headrace.not-null', partitioning: 'headrace.partition-by' };

const MISSING = /unknown (?:table|database)|(?:table|database) .*(?:does not exist|doesn't exist)/i;
/** Each starts a line. Doris may leave quotes and line breaks in a value as they are. */
const PROPERTY = /^ *"([^]*?)" = "([^]*?)"(?=,\n *"[^\n]*" = "|\n?\);?\s*(?![^]))/gm;

/** Empty when there is no such table. */
export async function readColumns(
  session: DorisLakeSession,
  table: Relation,
): Promise<StoredColumn[]> {
  const { dialect } = session;
  try {
    await session.refresh(table);
    const described = await session.execute(
      `show full columns from ${renderRelation(dialect, unpinned(table))}`,
    );
    return recordsOf(described).map(({ field = '', type: reported = '', comment }) => {
      const type = dialect.parseType(reported);

      return { name: field, type, nativeType: dialect.typeName(type), comment };
    });
  } catch (error) {
    if (isDatabaseError(error) && MISSING.test(error.message)) return [];
    throw error;
  }
}

async function readDefinition(
  session: DorisLakeSession,
  table: Relation,
): Promise<{ clause: (phrase: string) => string; properties: Stored['properties'] }> {
  const { dialect } = session;
  const shown = await session.execute(
    `show create table ${renderRelation(dialect, unpinned(table))}`,
  );
  const definition = shown.rows[0]![1] as string;
  const all = [...sqlTokens(definition, dialect)];
  const listAt = all.findIndex(
    ({ text }, at) => /^properties$/i.test(text) && all[at + 1]?.text === '(',
  );
  const tokens = listAt < 0 ? all : all.slice(0, listAt);
  const list = listAt < 0 ? '' : definition.slice(all[listAt + 1]!.start + 1);
  /** What stands in the brackets after these words. */
  const clause = (phrase: string): string => {
    const words = [...phrase.split(' '), '('];
    const at = tokens.findIndex((_, from) =>
      words.every((word, next) => tokens[from + next]?.text.toLowerCase() === word),
    );
    if (at < 0) return '';
    const inner = tokens.slice(at + words.length - 1);
    let depth = 0;
    const end = inner.find(
      ({ text }) => (depth += Number(text === '(') - Number(text === ')')) === 0,
    );
    return definition.slice(inner[0]!.start + 1, end!.start);
  };
  const properties = Object.fromEntries(
    Array.from(list.matchAll(PROPERTY), ([, key, value]) => [key!, value!]),
  );
  return { clause, properties };
}

export async function readProperties(
  session: DorisLakeSession,
  table: Relation,
): Promise<Stored['properties']> {
  return (await readDefinition(session, table)).properties;
}

/** `alsoRequired` names columns that take no NULL, whatever the table records. */
export async function readStored(
  session: DorisLakeSession,
  table: Relation,
  alsoRequired: readonly string[] = [],
): Promise<Stored> {
  const columns = await readColumns(session, table);
  const { clause, properties } = await readDefinition(session, table);
  const recorded = (key: string): string[] =>
    (properties[key]?.split(',') ?? []).map(decodeURIComponent);
  const required = [...recorded(RECORDED.required), ...alsoRequired].map((name) => ({ name }));
  const showsPartitioning = has(session.link, 'Showing partitions');
  const isAsCreated =
    RECORDED.partitioning in properties && !has(session.link, "Changing a table's partitioning");
  const layout = layoutOf({
    partition_by:
      clause('partition by list') || (showsPartitioning ? [] : recorded(RECORDED.partitioning)),
    sort_by: clause('order by'),
    format_version: properties['format-version'],
  });
  return {
    ...layout,
    properties,
    isPartitioningSure: showsPartitioning || isAsCreated,
    columns: columns.map((each) => ({
      ...each,
      notNull: Boolean(columnNamed(required, each.name)),
    })),
  };
}

const escaped = (text: string): string => text.replace(/["\\]/g, '\\$&');

/** Nothing tells whether Doris has escaped what it shows, so either spelling counts. */
export function holdsProperty({ properties }: Stored, key: string, value: string): boolean {
  return properties[key] === value || properties[escaped(key)] === escaped(value);
}

/** Doris has MERGE only on main, and only for tables that take delete files. */
export function canMerge(session: DorisLakeSession, table: Relation, stored: Stored): boolean {
  return (
    !table.pin &&
    has(session.link, 'MERGE') &&
    stored.formatVersion !== 1 &&
    stored.properties['write.merge.mode'] === 'merge-on-read'
  );
}

export function columnNamed<C extends { name: string }>(
  columns: readonly C[],
  name: string,
): C | undefined {
  return columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
}
