// Past each limit of docs/limits.md, the CLI gives a coded refusal in little memory.
import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProject } from '../support/index.js';

const CAPPED = { env: { NODE_OPTIONS: '--max-old-space-size=512' } };

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');
const doubling = (first, next) =>
  `{% set n = namespace(a=${first}, b=${first}) %}\n` +
  `{% for _ in range(99) %}{% set n.a = ${next} %}{% set n.b = [n.b, n.b] %}{% endfor %}`;
const FOREVER = '{% for i in range(100000) %}{% for j in range(100000) %}';

/** Each file is wrong in its second line, unless another is given. */
async function expectRefusals(command, code, cases, prepare) {
  const project = createProject(Object.fromEntries(cases.map(([file, text]) => [file, text])));
  prepare?.(project);
  const { code: exit, output } = await project.run(command, CAPPED);
  const problems = output.split(/^(?=.*\b[a-z]+_(?:limit|rows|large)\b)/m);
  for (const [file, , message, line = 2] of cases) {
    const problem = problems.find((each) => new RegExp(`${file}:${line}\\b`).test(each));
    expect(problem, `${file} in ${output.slice(-3000)}`).toContain(code);
    expect(problem).toContain(message);
  }
  expect([1, 2]).toContain(exit);
  expect(output.length).toBeLessThan(30_000);
}

test('files that are too large', async () => {
  const files = ['models/a.sql', 'models/a.yml', 'models/a.md', 'macros/a.sql'];
  await expectRefusals(
    'parse',
    'file_too_large',
    files.map((file) => [file, '', '64 MiB', 1]),
    (project) => files.forEach((file) => truncateSync(project.path(file), 64 * 2 ** 20 + 1)),
  );
});

test('YAML that stands for too much', async () => {
  const chain = (count, first, next) =>
    `a0: &a0 ${first}\n${lines(count, (at) => `a${at + 1}: &a${at + 1} ${next(`*a${at}`)}`)}`;
  const tenfold = (alias) => `[${Array(10).fill(alias).join()}]`;
  await expectRefusals('parse', 'yaml_limit', [
    ['models/values.yml', chain(30, 'x', tenfold), '5000000 values', 8],
    ['models/text.yml', chain(30, 'x'.repeat(200_000), tenfold), '100000000 characters', 4],
    ['models/merges.yml', chain(60, '{a: 1}', (a) => `{<<: [${a}, ${a}]}`), 'values', 20],
    ['models/chain.yml', chain(5000, 'x', (alias) => `[${alias}]`), '100 deep', 100],
    ['models/deep.yml', `\na: ${'['.repeat(100_000)}`, '100 deep'],
    ['models/cycle.yml', '\na: &a [*a]', 'inside the value'],
  ]);
});

test('templates that are nested too deeply', async () => {
  await expectRefusals('parse', 'template_limit', [
    ['models/blocks.sql', `\n${'{% if 1 %}'.repeat(9000)}`, '200 levels'],
    ['models/brackets.sql', `\n{{ ${'['.repeat(9000)} }}`, '200 levels'],
    ['models/calls.sql', '\n{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}', '400 deep'],
    ['models/itself.sql', '{% set a = [] %}\n{% do a.append(a) %}{{ a }}', 'holds itself'],
    ['models/json.sql', '{% set a = [] %}\n{% do a.append(a) %}{{ tojson(a) }}', 'holds itself'],
  ]);
});

test('templates that make too much', async () => {
  await expectRefusals('parse', 'template_limit', [
    ['models/tilde.sql', doubling("'x'", 'n.a ~ n.a'), '50000000 characters'],
    ['models/plus.sql', doubling("'x'", 'n.a + n.a'), '50000000 characters'],
    ['models/list.sql', doubling('[1]', 'n.a + n.a'), 'limit of 10000000'],
    ['models/shared.sql', `${doubling("'x' * 9000", '[n.a, n.a]')}{{ tojson(n.a) }}`, 'characters'],
    ['models/join.sql', "\n{{ range(99999) | join('x' * 99999) }}", '50000000 characters'],
    ['models/output.sql', `\n${FOREVER}${'x'.repeat(99)}{% endfor %}{% endfor %}`, 'characters'],
    ['models/range.sql', '\n{{ range(10 ** 12) }}', 'at most 100000'],
  ]);
});

test('templates that escape or collect too much', async () => {
  const keys = '{% do d.update({i * 100000 + j: 0}) %}{% endfor %}{% endfor %}';
  await expectRefusals('parse', 'template_limit', [
    ['models/json.sql', doubling(`'"'`, 'tojson(n.a)'), 'text to escape'],
    ['models/repr.sql', doubling(String.raw`'\\'`, '[n.a] | string'), 'text to escape'],
    ['models/re.sql', doubling("'.'", 'modules.re.escape(n.a)'), 'text to escape'],
    ['models/html.sql', "\n{{ ('<' * 9999999 ~ '<' * 9999999) | escape }}", 'text to escape'],
    ['models/dict.sql', `{% set d = {} %}\n${FOREVER}${keys}`, '2000000 keys'],
    ['models/tuples.sql', '\n{{ modules.itertools.product(range(99), repeat=9) | list }}', 'steps'],
  ]);
});

test('templates that do not end', async () => {
  const twice = '{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}';
  await expectRefusals('parse', 'template_limit', [
    ['models/loops.sql', `\n${FOREVER}{{ 'a' }},{% endfor %}{% endfor %}`, '10000000 steps'],
    ['models/calls.sql', `\n${twice}{{ m(99) }}`, '10000000 steps'],
    ['models/lazy.sql', '\n{{ modules.itertools.count() | list }}', '10000000 steps'],
    ['models/equal.sql', `${doubling('[]', '[n.a, n.a]')}{{ n.a == n.b }}`, '10000000 steps'],
  ]);
});

test('the steps that a query allows do not add up, and make no room for a longer list', async () => {
  const query = (rows) => `{% do run_query('from range(${rows})') %}`;
  const busy = '{% for j in range(100000) %}{% endfor %}';
  await expectRefusals('run', 'template_limit', [
    [
      'models/again.sql',
      `\n{% for i in range(999 if execute else 0) %}${query(100)}${busy}{% endfor %}`,
      '10100000 steps',
    ],
    [
      'models/lazy.sql',
      `${query(20_000)}\n{{ modules.itertools.count() | list if execute }}`,
      'longer than the limit',
    ],
  ]);
});

test('each node of the graph, or each row, may be compared with every other', async () => {
  const pairs = (items) => `{% set all = ${items} if execute else [] %}{% set n = namespace(a=0) %}
    {% for a in all %}{% for b in all %}{% set n.a = n.a + 1 %}{% endfor %}{% endfor %}
    select {{ n.a }} as pairs`;
  const project = createProject({
    'models/sources.yml': `sources:\n- name: raw\n  tables:\n${lines(3300, (at) => `  - name: t${at}`)}`,
    'models/nodes.sql': pairs('graph.sources.values() | list'),
    'models/fetched.sql': pairs("run_query('from range(3300)').rows | list"),
  });
  expect((await project.run('run', CAPPED)).code).toBe(0);
  const each = { pairs: 3300 ** 2 };
  expect(await project.query('from nodes union all from fetched')).toEqual([each, each]);
});

test('a query with too many rows for a template', async () => {
  await expectRefusals('run', 'too_many_rows', [
    ['models/a.sql', "select 1\n{% do run_query('from range(20000000)') %}", '1000000 rows'],
  ]);
});

test('work that is large, but within the limits, is done in full', async () => {
  const project = createProject({
    'models/a.yml': `a: &a [${Array(100).fill('x').join()}]\nb: [${Array(1000).fill('*a').join()}]`,
    'models/a.sql': `{% set n = namespace(total=0) %}
      {% for row in run_query('from range(200000)') or [] %}
        {%- set n.total = n.total + row[0] -%}
      {% endfor %} select {{ n.total }} as total`,
  });
  expect((await project.run('run', CAPPED)).code).toBe(0);
  expect(await project.query('from a')).toEqual([{ total: '19999900000' }]);
});

test('a chain of too many ephemeral models', async () => {
  const link = (at) => [
    `models/e${at}.sql`,
    `{{ config(materialized='ephemeral') }}${at === 0 ? 'select 1' : `{{ ref('e${at - 1}') }}`}`,
  ];
  const project = createProject(
    Object.fromEntries(Array.from({ length: 5000 }, (_, at) => link(at))),
  );
  const { code, output } = await project.run('compile --select e4999', CAPPED);
  expect(output).toContain('ephemeral_limit');
  expect(output).toContain('e2501 ends a chain of more than 2500');
  expect(code).not.toBe(0);
});
