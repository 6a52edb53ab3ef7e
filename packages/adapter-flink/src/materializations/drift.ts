// How a table differs from its model.
import { type Declaration, SECRET_NAME } from '@headrace/adapter';
import type { Distribution, Options, TableState } from '../api.ts';
import { dialect } from '../dialect.ts';
import { digest } from '../names.ts';
import { type Model, refuse } from './model.ts';

const UNITS: readonly (readonly [RegExp, bigint])[] = [
  [/^(?:ms|millis?|milliseconds?)$/, 1n],
  [/^(?:s|secs?|seconds?)$/, 1000n],
  [/^(?:min|minutes?)$/, 60_000n],
  [/^(?:h|hours?)$/, 3_600_000n],
  [/^(?:d|days?)$/, 86_400_000n],
  [/^(?:b|bytes?)$/, 1n],
  [/^(?:kb?|kibibytes)$/, 1n << 10n],
  [/^(?:mb|mebibytes)$/, 1n << 20n],
  [/^(?:gb?|gibibytes)$/, 1n << 30n],
  [/^(?:tb?|tebibytes)$/, 1n << 40n],
];

/** The server respells values: `7 days` comes back as `7 d`, and `1024 mb` as `1 gb`. */
function meaningOf(value: string): string {
  const lower = value.trim().toLowerCase();
  if (lower === 'true' || lower === 'false') return lower;
  const [, amount, unit = ''] = /^(\d+)\s*([a-z]+)$/.exec(lower) ?? [];
  const size = UNITS.find(([pattern]) => pattern.test(unit))?.[1];
  return size ? String(BigInt(amount!) * size) : value;
}

export function hashOptions(options: Options): Options {
  const keys = Object.keys(options).toSorted();
  return Object.fromEntries(keys.map((key) => [key, digest(meaningOf(options[key]!))]));
}

/** Formats widen the text inside a type, and change what may be NULL, without changing a value. */
function typeKey(nativeType: string): string {
  return JSON.stringify(dialect.parseType(nativeType), (key, value: unknown) =>
    key === 'length' || key === 'notNull' ? undefined : value,
  );
}

/** `isComplete`: the table should have no other columns. */
export function columnDrift(
  table: TableState,
  wanted: Declaration['columns'],
  isComplete = true,
): string[] {
  const stored = new Map(table.columns.map(({ name, nativeType }) => [name, nativeType]));
  const found = wanted.flatMap(({ name, nativeType }) => {
    const type = stored.get(name);
    if (type === undefined) return `the column ${name} was added`;
    if (nativeType === undefined || typeKey(type) === typeKey(nativeType)) return [];
    return `the column ${name} is ${type} in the table and ${nativeType} in the model`;
  });
  const removed = [...stored.keys()].filter((name) => !wanted.some((each) => each.name === name));
  return isComplete
    ? [...found, ...removed.map((name) => `the column ${name} was removed`)]
    : found;
}

export function keyDrift(table: TableState, wanted: readonly string[]): string[] {
  if (wanted.length === 0 || wanted.toSorted().join() === table.primaryKey.toSorted().join())
    return [];
  const stored = table.primaryKey.join(', ');
  return [`the primary key is (${stored}) in the table and (${wanted.join(', ')}) in the model`];
}

export function optionDrift({ table, record }: Model, wanted: Options): string[] {
  const hashes = hashOptions(wanted);
  const changed = Object.entries(wanted).flatMap(([key, value]) => {
    const stored = table!.options[key];
    const recorded = record?.options?.[key];
    // A transport may store an option in its own words, and a server hides secrets.
    const isSame =
      (stored !== undefined && meaningOf(stored) === meaningOf(value)) ||
      (recorded === hashes[key] && (stored === undefined || key === 'connector')) ||
      (SECRET_NAME.test(key) && stored !== undefined && (recorded ?? hashes[key]) === hashes[key]);
    if (isSame) return [];
    if (stored === undefined && recorded === undefined) return `the option '${key}' was added`;
    if (stored === undefined || SECRET_NAME.test(key)) return `the option '${key}' was changed`;
    return `the option '${key}' is '${stored}' in the table and '${value}' in the model`;
  });
  const removed = Object.keys(record?.options ?? {}).filter((key) => !(key in wanted));
  return [...changed, ...removed.map((key) => `the option '${key}' was removed`)];
}

function spell(distribution: Distribution | undefined): string {
  if (!distribution?.columns.length) return 'by no column';
  const { columns, buckets } = distribution;
  return `by (${columns.join(', ')})${buckets ? ` into ${buckets} buckets` : ''}`;
}

export function distributionDrift({ table, record, settings }: Model): string[] {
  const wanted = settings.distributed_by;
  if (!wanted) return record?.distribution ? ['distributed_by was removed'] : [];
  const stored = table!.distribution ?? record?.distribution;
  const expected = { ...wanted, buckets: wanted.buckets ?? stored?.buckets };
  if (spell(stored) === spell(expected)) return [];
  return [`the table is distributed ${spell(stored)} and the model ${spell(wanted)}`];
}

/** Reports every difference in one error. */
export function refuseDrift(model: Model, findings: readonly string[], hint?: string): void {
  if (findings.length === 0) return;
  refuse(
    'schema_drift',
    [`The table ${model.relation.identifier} differs from its model:`, ...findings].join('\n- '),
    hint ??
      "Undo the change, rebuild the table with --full-refresh, or keep it as it is with on_schema_drift='ignore'.",
  );
}

export function checkDrift(model: Model, columns: readonly string[], options: Options = {}): void {
  if (model.settings.on_schema_drift === 'ignore') return;
  refuseDrift(model, [...columns, ...optionDrift(model, options), ...distributionDrift(model)]);
}
