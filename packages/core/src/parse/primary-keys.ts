import { asList, unique } from '../data/mapping.ts';
import type { Manifest } from '../graph/manifest.ts';
import type { ModelNode, TestNode } from '../graph/nodes.ts';
import { append } from '../multimap.ts';

/** Fills in `primary_key`, which catalogs read: from constraints, or else from tests. */
export function inferPrimaryKeys({ nodes }: Manifest): void {
  const tests = new Map<string, TestNode[]>();
  for (const node of nodes.values()) {
    if (node.resource_type === 'test' && node.attached_node)
      append(tests, node.attached_node, node);
  }
  for (const node of nodes.values()) {
    if (node.resource_type === 'model')
      node.primary_key = primaryKey(node, tests.get(node.unique_id) ?? []);
  }
}

function primaryKey(model: ModelNode, tests: readonly TestNode[]): string[] {
  const declared = model.constraints.find(({ type }) => type === 'primary_key');
  if (declared) return asList(declared.columns) as string[];
  const column = Object.values(model.columns).find(({ constraints }) =>
    constraints.some(({ type }) => type === 'primary_key'),
  );
  if (column) return [column.name];

  const distinct: string[] = [];
  const filled: string[] = [];
  for (const test of tests) {
    const { name, kwargs } = test.test_metadata!;
    const columns = asList(kwargs.column_name ?? kwargs.combination_of_columns) as string[];
    if (name === 'not_null') filled.push(...columns);
    else if (name === 'unique' || name === 'unique_combination_of_columns')
      distinct.push(...columns);
  }
  const both = distinct.filter((name) => filled.includes(name));
  return unique(both.length > 0 ? both : distinct).sort();
}
