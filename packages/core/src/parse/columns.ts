import * as z from 'zod';
import { anything, flag, listOf, mapping, oneOrMany, text } from '../data/fields.ts';
import { unique } from '../data/mapping.ts';
import type { ColumnInfo, Mapping } from '../graph/nodes.ts';
import { type Site, within } from '../problems/finding.ts';
import { misspeltKeys } from '../problems/validate.ts';
import type { Pass } from './pass.ts';

/** The two spellings under which data tests are listed. */
export const testLists = { tests: listOf(anything), data_tests: listOf(anything) };

/** Its keys stand in the order that the manifest has, which packages that print it rely on. */
const constraint = z.object({
  type: z.enum(['check', 'not_null', 'unique', 'primary_key', 'foreign_key', 'custom']),
  name: text.nullable().default(null),
  expression: text.nullable().default(null),
  warn_unenforced: flag.default(true),
  warn_unsupported: flag.default(true),
  to: text.nullable().default(null),
  to_columns: oneOrMany(text),
});

export const modelConstraints = listOf(constraint.extend({ columns: oneOrMany(text) }));

export const columnSchema = z.looseObject({
  name: text,
  description: text.nullish(),
  data_type: text.nullish(),
  quote: flag.nullish(),
  granularity: text.nullish(),
  constraints: listOf(constraint),
  meta: mapping.nullish(),
  tags: oneOrMany(text),
  config: z.looseObject({ meta: mapping.nullish(), tags: oneOrMany(text) }).nullish(),
  ...testLists,
});

const COLUMN_KEYS = new Set(Object.keys(columnSchema.shape));

export interface ColumnEntry {
  readonly data: z.output<typeof columnSchema>;
  readonly site: Site;
}

export function columnEntries(
  columns: readonly ColumnEntry['data'][],
  parent: Site,
): ColumnEntry[] {
  return columns.map((data, index) => ({ data, site: within(parent, 'columns', index) }));
}

export function columnTags({ data }: ColumnEntry): string[] {
  return data.config ? unique([...data.tags, ...data.config.tags]) : data.tags;
}

export function describeColumns(
  pass: Pass,
  entries: readonly ColumnEntry[],
  packageName: string,
): Record<string, ColumnInfo> {
  return Object.fromEntries(
    entries.map((entry) => [entry.data.name, describeColumn(pass, entry, packageName)]),
  );
}

function describeColumn(pass: Pass, entry: ColumnEntry, packageName: string): ColumnInfo {
  const { data, site } = entry;
  const { description, doc_blocks } = pass.descriptions.render(data.description, packageName, site);
  const meta = { ...data.meta, ...data.config?.meta };
  const tags = columnTags(entry);
  const column: ColumnInfo = {
    name: data.name,
    description,
    meta,
    data_type: data.data_type ?? null,
    constraints: data.constraints,
    quote: data.quote ?? null,
    config: { meta, tags },
    tags,
    granularity: data.granularity ?? null,
    doc_blocks,
  };
  const extras = Object.keys(data).filter((key) => !COLUMN_KEYS.has(key));
  if (extras.length === 0) return column;
  pass.findings.warn(...misspeltKeys(data, COLUMN_KEYS, site));
  return { ...column, ...(Object.fromEntries(extras.map((key) => [key, data[key]])) as Mapping) };
}
