import { expect, test } from 'vitest';
import { defineAdapter, sqlStep } from '@headrace/adapter';
import duckdb from '@headrace/adapter-duckdb';
import { build } from '@headrace/core';
import { createProject } from '../support/index.js';

test('descriptions become comments, whatever characters they hold', async () => {
  const project = createProject({
    'dbt_project.yml':
      'name: demo\nprofile: demo\nmodels:\n  +persist_docs: {relation: true, columns: true}\n',
    'models/orders.sql': `{{ config(materialized='table') }} select 1 as "Unit Price"`,
    'models/recent.sql': "select * from {{ ref('orders') }}",
    'models/models.yml': `
models:
  - name: orders
    description: "It's; -- $$ all"
    columns: [{name: unit price, description: "a 'b'"}, {name: gone, description: x}]
  - {name: recent, description: A view}
`,
  });
  expect((await project.run('run')).code).toBe(0);
  expect(
    await project.query(`
      select comment from duckdb_tables() union all
      select comment from duckdb_views() where not internal union all
      select comment from duckdb_columns() where table_name = 'orders' order by 1`),
  ).toEqual([
    { comment: expect.stringMatching(/^A view \[headrace \S+\]$/) },
    { comment: expect.stringMatching(/^It's; -- \$\$ all \[headrace \S+\]$/) },
    { comment: "a 'b'" },
  ]);
});

test('grants are brought to exactly what the config says', async () => {
  const project = createProject({
    'models/orders.sql': "{{ config(grants={'select': ['bi', 'ops']}) }} select 1 as id",
  });
  const each = (grants, sql) =>
    [...grants].flatMap(([privilege, names]) => names.map((name) => sqlStep(sql(privilege, name))));
  const adapter = defineAdapter({
    ...duckdb,
    grants: {
      async list(session) {
        await session.execute("create table if not exists held as select 'SELECT' p, 'old' g");
        const { rows } = await session.execute('select p, list(g) from held group by p');
        return new Map(rows);
      },
      grant: (_, grants) =>
        each(grants, (p, g) => `insert into held values (upper('${p}'), '${g}')`),
      revoke: (_, grants) =>
        each(grants, (p, g) => `delete from held where p = '${p}' and g = '${g}'`),
    },
  });
  for (let run = 0; run < 2; run++) {
    expect((await build({ cwd: project.directory, adapters: [adapter] })).success).toBe(true);
  }
  expect(await project.query('select g from held order by g')).toEqual([{ g: 'bi' }, { g: 'ops' }]);

  const { code, output } = await project.run('run');
  expect(output).toContain('unsupported_config');
  expect(code).toBe(0);
});

test('DuckDB enforces the constraints of a contract, also on a rebuild', async () => {
  const project = createProject({
    'dbt_project.yml':
      'name: demo\nprofile: demo\nmodels: {+materialized: table, +contract: {enforced: true}}\n',
    'models/cities.sql': 'select 1 as id',
    'models/orders.sql': "select * from (values {{ var('rows', '(1, 1)') }}) t(id, city)",
    'models/models.yml': `
models:
  - name: cities
    columns: [{name: id, data_type: int, constraints: [{type: primary_key}]}]
  - name: orders
    constraints: [{type: unique, columns: [id]}, {type: check, name: positive, expression: id > 0}]
    columns:
      - {name: id, data_type: int}
      - name: city
        data_type: int
        constraints: [{type: foreign_key, to: "ref('cities')", to_columns: [id]}]
`,
  });
  const run = async (rows) =>
    (await project.run(['run', '-s', 'orders', '--vars', `{rows: "${rows}"}`])).code;
  expect((await project.run('run')).code).toBe(0);
  expect(await run('(2, 1)')).toBe(0);
  for (const rows of ['(3, 1), (3, 1)', '(0, 1)', '(3, 9)']) expect(await run(rows)).toBe(1);
  expect(await project.query('select * from orders')).toEqual([{ id: 2, city: 1 }]);
});

test("a project's materializations can wrap the built-in ones", async () => {
  const project = createProject({
    'macros/wrappers.sql': `
{% materialization counted, default %}
  {% set built = dbt.materialization_table_default() %}
  {% do run_query('create table counts as select count(*)::int as n from ' ~ this) %}
  {{ return(built) }}
{% endmaterialization %}
{% materialization test, default %}
  {{ print('testing ' ~ model.name) }}
  {{ return(dbt.materialization_test_default()) }}
{% endmaterialization %}`,
    'models/orders.sql': "{{ config(materialized='counted') }} select unnest([1, 2]) as id;",
    'tests/none.sql': "select * from {{ ref('orders') }}",
  });
  const { code, output } = await project.run('build');
  expect(output).toContain('testing none');
  expect(output).toContain('Got 2 results');
  expect(code).toBe(1);
  expect(await project.query('select n from counts')).toEqual([{ n: 2 }]);
});

test('run publishes at once, and retry tests a held-back model again in full', async () => {
  const model = (id) =>
    `{{ config(materialized='table', publish='after_tests', post_hook='select 1') }} select ${id} as id`;
  const project = createProject({
    'models/orders.sql': model(-1),
    'tests/negative.sql': "select * from {{ ref('orders') }} where id < 0",
    'tests/large.sql': "select * from {{ ref('orders') }} where id > 9",
  });
  expect((await project.run('run')).code).toBe(0);
  project.write({ 'models/orders.sql': model(-2) });
  expect((await project.run('build --store-failures')).code).toBe(1);
  expect(await project.query('select id from main_dbt_test__audit.negative')).toEqual([{ id: -2 }]);

  project.write({ 'models/orders.sql': model(10) });
  expect((await project.run('retry')).code).toBe(1);
  expect(await project.query('select id from orders')).toEqual([{ id: -1 }]);
});

test('an audit reads staged rows through ephemeral models that branch and join', async () => {
  const ephemeral = (sql) => `{{ config(materialized='ephemeral') }}\n${sql}`;
  const files = {
    'models/left_0.sql': ephemeral("select id from {{ ref('orders') }}"),
    'models/right_0.sql': ephemeral("select id from {{ ref('orders') }}"),
    'models/orders.sql':
      "{{ config(materialized='table', publish='after_tests') }} select -1 as id",
    'tests/negative.sql': "select * from {{ ref('left_40') }} where id < 0",
  };
  // There are 2^40 paths from the test to the table.
  for (let at = 0; at < 40; at++) {
    const sql = `select id from {{ ref('left_${at}') }}\n-- {{ ref('right_${at}') }}\n`;
    files[`models/left_${at + 1}.sql`] = files[`models/right_${at + 1}.sql`] = ephemeral(sql);
  }
  const project = createProject(files);
  const { output } = await project.run('build');
  expect(output).toContain('orders was not published, because negative did not pass');
  expect(output).toContain('Got 1 result');
  expect(await project.query('select table_name from information_schema.tables')).toEqual([]);
});
