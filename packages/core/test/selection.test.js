import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { readSelectors } from '../src/selection/named-selectors.ts';
import { namesNode, searchNameOf, selectorOf } from '../src/selection/names.ts';
import { projectFiles } from '../src/selection/project-files.ts';
import { selectNodes } from '../src/selection/select.ts';
import { dagOf, node, SEEDED, selections } from './graph-fixtures.js';

const inFolder = (folder, name, parents, fields) =>
  node('model', name, parents, {
    fqn: ['shop', folder, name],
    original_file_path: `models/${folder}/${name}.sql`,
    ...fields,
  });
const inYaml = { original_file_path: 'models/schema.yml' };
const versioned = (version) =>
  node('model', `dim${version}`, [], {
    name: 'dim',
    fqn: ['shop', 'dim', `v${version}`],
    version,
    latest_version: 9,
  });

const shop = dagOf([
  node('source', 'raw', [], { ...inYaml, source_name: 'erp' }),
  node('seed', 'rates', [], { raw_code: '', original_file_path: 'seeds/rates.csv' }),
  inFolder('staging', 'stg', ['raw'], {
    tags: ['nightly'],
    patch_path: 'shop://models/staging.yml',
  }),
  inFolder('marts', 'orders', ['stg', 'rates'], {
    access: 'public',
    config: {
      materialized: 'table',
      group: 'sales',
      meta: { pii: true, tier: 1 },
      unique_key: ['a', 'b'],
    },
  }),
  node('model', 'blank', [], { raw_code: ' \n' }),
  node('model', 'lent', [], {
    package_name: 'kit',
    fqn: ['kit', 'lent'],
    original_file_path: 'sql/lent.sql',
  }),
  ...[2, 9, 10].map(versioned),
  node('test', 'unique', ['stg'], {
    ...inYaml,
    test_metadata: { name: 'unique' },
    config: { severity: 'WARN' },
  }),
  node('test', 'both', ['stg', 'orders'], { original_file_path: 'tests/both.sql' }),
  node('unit_test', 'sums', ['orders'], { ...inYaml, config: { tags: ['fast'] } }),
  node('exposure', 'board', ['orders'], inYaml),
  node('analysis', 'study', [], { original_file_path: 'analyses/study.sql' }),
]);

const projectDir = mkdtempSync(join(tmpdir(), 'headrace-selection-'));
const ownFiles = [...shop.nodes.values()].filter((each) => each.package_name === 'shop');
for (const file of ['models/staging.yml', ...ownFiles.map((each) => each.original_file_path)]) {
  mkdirSync(dirname(join(projectDir, file)), { recursive: true });
  writeFileSync(join(projectDir, file), '');
}
afterAll(() => rmSync(projectDir, { recursive: true }));

function select(request, dag = shop) {
  const types = [...new Set([...dag.nodes.values()].map((each) => each.resource_type))];
  const defaults = {
    types,
    selectors: new Map(),
    files: projectFiles(projectDir),
    projectName: 'shop',
    warn() {},
  };
  return [...selectNodes(dag, { ...defaults, ...request })].join(' ');
}

function problemOf(request) {
  try {
    select(request);
  } catch (error) {
    return error.problems[0];
  }
}

test.each([
  ['orders', 'orders'],
  ['staging marts', 'stg orders'],
  ['shop.marts.orders', 'orders'],
  ['shop.*.o?d[a-f]rs', 'orders'],
  ['st[!u]*', 'stg'],
  ['[z-a] (', ''],
  ['raw', ''],
  ['kit', 'lent'],
  ['+orders', 'raw rates stg orders'],
  ['1+orders', 'rates stg orders'],
  ['source:erp+1', 'raw stg'],
  ['@rates', 'raw rates stg orders both sums board'],
  ['+orders,stg+', 'stg orders'],
  ['dim', 'dim2 dim9 dim10'],
  ['dim.v2 dim_v10', 'dim2 dim10'],
  ['version:old', 'dim2'],
  ['version:latest', 'dim9'],
  ['version:prerelease', 'dim10'],
  ['tag:night* tag:fast', 'stg sums'],
  ['group:sales,access:public', 'orders'],
  ['source:shop.erp.r*', 'raw'],
  ['source:kit.erp.raw source:crm', ''],
  ['exposure:shop.board unit_test:sums', 'sums board'],
  ['./models/marts/', 'orders'],
  ['models/*/*', 'stg orders'],
  ['**/orders.sql', 'orders'],
  ['models/staging.yml', 'stg'],
  ['path:sql', ''],
  ['rates.csv file:orders', 'rates orders'],
  ['package:kit package:this,resource_type:seed', 'rates lent'],
  [
    'config.materialized:table,config.meta.pii:True,config.meta.tier:1,config.unique_key:b',
    'orders',
  ],
  ['config.severity:warn,test_name:uni*,test_type:generic', 'unique'],
  ['test_type:singular test_type:unit', 'both sums'],
])('%s selects %j', (text, expected) => {
  expect(select({ select: [text], indirectSelection: 'empty' })).toBe(expected);
});

test('an absolute path selects as a relative one does', () => {
  expect(select({ select: [join(projectDir, 'seeds')] })).toBe('rates');
});

test('excluding a model excludes its tests', () => {
  expect(select({ select: ['stg'], exclude: ['orders'] })).toBe('stg unique');
});

test('a blank model is selected only for listing', () => {
  expect(select({ select: ['blank'] })).toBe('');
  expect(select({ select: ['blank'], includeEmpty: true })).toBe('blank');
});

test('resource types narrow what the command can act on', () => {
  const command = { types: ['seed', 'analysis', 'exposure'], defaultTypes: ['seed', 'exposure'] };
  expect(select(command)).toBe('rates board');
  expect(select({ ...command, resourceTypes: ['analysis', 'model'] })).toBe('study');
  expect(select({ ...command, resourceTypes: ['all'], excludeResourceTypes: ['seed'] })).toBe(
    'board study',
  );
});

test.each(['eager', 'cautious', 'buildable', 'empty'])(
  '%s adds the tests that it should',
  (mode) => {
    const property = fc.property(selections, ([nodes, ids]) => {
      const dag = dagOf(nodes);
      const models = ['m0', ...ids.filter((id) => id.startsWith('m'))];
      const isPicked = (id) => models.includes(id);
      const accepts = {
        eager: () => true,
        cautious: isPicked,
        buildable: (id) => isPicked(id) || dag.ancestors(models).has(id),
        empty: () => false,
      }[mode];
      const expected = nodes.filter(({ name, resource_type, depends_on: { nodes: parents } }) =>
        resource_type === 'model'
          ? isPicked(name)
          : parents.some(isPicked) && parents.every(accepts),
      );
      expect(select({ select: models, indirectSelection: mode }, dag)).toBe(
        expected.map((each) => each.name).join(' '),
      );
    });
    fc.assert(property, SEEDED);
  },
);

test('a criterion that matches nothing warns', () => {
  const warnings = [];
  expect(select({ select: ['rates +ordres'], warn: (problem) => warnings.push(problem) })).toBe(
    'rates',
  );
  expect(warnings).toMatchObject([
    { code: 'no_nodes_for_selection_criteria', hint: "Did you mean 'orders'?" },
  ]);
});

test.each([
  [{ select: ['tga:x'] }, 'invalid_selection', "'tag'"],
  [{ select: ['@orders+'] }, 'invalid_selection', 'Drop the +'],
  [{ select: ['source:a.b.c.d'] }, 'invalid_selection', '<table>'],
  [{ select: ['test_type:genric'] }, 'invalid_selection', "'generic'"],
  [{ resourceTypes: ['models'] }, 'invalid_selection', "'model'"],
  [{ selector: 'nightly' }, 'unknown_selector', 'selectors.yml'],
])('%j is refused', (request, code, hint) => {
  expect(problemOf(request)).toMatchObject({ code, hint: expect.stringContaining(hint) });
});

test('a method that is passed in takes part in the grammar', () => {
  const methods = new Map([['state', () => [shop.nodes.get('stg')]]]);
  expect(select({ select: ['+state:modified'], methods })).toBe('raw stg unique both');
});

describe('selectors.yml', () => {
  const read = (...entries) => {
    const problems = [];
    const selectors = readSelectors({ selectors: entries }, (path) =>
      problems.push(path.join('.')),
    );
    return { selectors, problems };
  };
  const { selectors } = read(
    { name: 'text', definition: '1+stg', default: true },
    { name: 'short', definition: { tag: 'nightly' } },
    {
      name: 'full',
      definition: {
        method: 'fqn',
        value: 'orders',
        parents: true,
        parents_depth: 1,
        indirect_selection: 'empty',
        exclude: ['rates'],
      },
    },
    {
      name: 'nested',
      definition: {
        union: ['rates', { intersection: ['stg+', '+orders'] }, { exclude: ['test_type:data'] }],
      },
    },
    {
      name: 'open',
      definition: { method: 'fqn', value: 'orders', parents: true, parents_depth: '' },
    },
    { name: 'heir', definition: { method: 'selector', value: 'short' } },
    { name: 'loop', definition: 'selector:loop' },
  );

  test.each([
    [{}, 'raw stg unique both'],
    [{ select: ['rates'] }, 'rates'],
    [{ selector: 'heir' }, 'stg unique both'],
    [{ selector: 'full' }, 'stg orders'],
    [{ selector: 'nested' }, 'rates stg orders sums'],
    [{ select: ['selector:full,marts'] }, 'orders'],
    [{ select: ['1+selector:sh*'] }, 'raw stg orders unique both sums'],
  ])('%j selects %j', (request, expected) => {
    expect(select({ selectors, ...request })).toBe(expected);
  });

  test('an empty depth is no limit', () => {
    expect(select({ selectors, selector: 'open' })).toBe(select({ select: ['+orders'] }));
  });

  test('a selector that includes itself is refused', () => {
    expect(problemOf({ selectors, selector: 'loop' }).message).toContain('through itself');
  });

  test('the manifest gets each definition spelled out', () => {
    expect(selectors.get('text').manifestEntry).toEqual({
      name: 'text',
      default: true,
      definition: { method: 'fqn', value: 'stg', parents: true, parents_depth: '1' },
    });
    expect(selectors.get('heir').manifestEntry.definition).toEqual({
      method: 'tag',
      value: 'nightly',
    });
  });

  test('every problem is reported with its place', () => {
    const { problems } = read(
      { definition: 'a' },
      {
        name: 'a',
        default: true,
        definition: { union: [{ method: 'tag' }, 'b', 'selector:gone', { tag: ['c'] }] },
      },
      { name: 'a', default: true, definition: ['a'] },
    );
    expect(problems).toEqual([
      'selectors.0.name',
      'selectors.1.definition.union.0.value',
      'selectors.1.definition.union.2',
      'selectors.1.definition.union.3.tag',
      'selectors.2.name',
      'selectors.2.default',
      'selectors.2.definition',
    ]);
  });
});

test.each([
  ['orders', 'shop.marts.orders', 'orders'],
  ['dim2', 'shop.dim.v2', 'dim.v2'],
  ['raw', 'source:shop.erp.raw', 'erp.raw'],
  ['sums', 'unit_test:shop.sums', 'sums'],
])('%s is listed as %s, which selects it', (id, selector, name) => {
  expect([selectorOf(shop.nodes.get(id)), searchNameOf(shop.nodes.get(id))]).toEqual([
    selector,
    name,
  ]);
  expect(select({ select: [selector], indirectSelection: 'empty' })).toBe(id);
});

test('a node is named by its name or its file, and by nothing wider', () => {
  const names = (text) => namesNode([text], shop.nodes.get('orders'));
  const naming = [
    'orders',
    'stg +orders',
    'shop.marts.orders',
    'models/marts/orders.sql',
    'file:orders',
  ];
  expect([...naming, 'stg_orders', 'marts', 'tag:orders', 'stg+'].filter(names)).toEqual(naming);
});
