// dbt's names and ids for generic tests. Selectors, stored results and catalogs depend on them.
import { type Data, repr, str, toValue } from '@headrace/jinja';
import { md5 } from '../data/hash.ts';
import { asMapping } from '../data/mapping.ts';
import type { Mapping, TestMetadata } from '../graph/nodes.ts';

const MAX_NAME_LENGTH = 63;

const textOf = (data: Data | undefined): string =>
  typeof data === 'string' ? data : str(toValue(data));

/** The test's full name, and one short enough for a file or a table. */
export function nameTest(
  test: string,
  target: string,
  args: Mapping,
): { name: string; shortName: string } {
  const parts: string[] = [];
  for (const key of Object.keys(args).sort()) {
    if (key === 'model') continue;
    const value = args[key];
    const items = Array.isArray(value) ? value : Object.values(asMapping(value) ?? [value]);
    for (const item of items) parts.push(textOf(item).replace(/\W+/g, '_'));
  }
  const prefix = `${test}_${target}`;
  const name = `${prefix}_${parts.join('__')}`;
  return {
    name,
    shortName: name.length > MAX_NAME_LENGTH ? `${prefix.slice(0, 30)}_${md5(name)}` : name,
  };
}

/** Python's `repr`, with keys sorted and every scalar as text. */
function canonical(data: Data | undefined): string {
  if (typeof data === 'string') return repr(data);
  if (Array.isArray(data)) return `[${data.map(canonical).join(', ')}]`;
  const mapping = asMapping(data);
  if (!mapping) return repr(textOf(data));
  let pairs = '';
  for (const key of Object.keys(mapping).sort())
    pairs += `${pairs && ', '}${repr(key)}: ${canonical(mapping[key])}`;
  return `{${pairs}}`;
}

export function hashTest(name: string, metadata: TestMetadata): string {
  return md5(name + canonical(metadata)).slice(-10);
}
