import { expect, test } from 'vitest';
import { call } from '../support/in-process.js';
import { createProject } from '../support/index.js';

const model = (settings, sql) => `{{ config(materialized='incremental', ${settings}) }}\n${sql}`;
const snapshot = (name, settings, sql) =>
  `{% snapshot ${name} %}{{ config(unique_key='id', ${settings}) }}\n${sql}{% endsnapshot %}`;
const inTurn = (first, second) =>
  `{% if var('again', false) %}${second}{% else %}${first}{% endif %}`;
const rows = async (project, from) =>
  (await project.query(`${from} order by all`)).map(Object.values).join(' ');
const CHECK_ALL = "strategy='check', check_cols='all'";

async function buildTwice(files, options) {
  const project = createProject(files);
  expect((await call(project, 'build')).success).toBe(true);
  return { project, ...(await call(project, 'build', { vars: { again: true }, ...options })) };
}

test('a batch that has lost its key or partition column deletes nothing', async () => {
  const settings = {
    keyed: "unique_key='k'",
    computed: "unique_key='k + 1'",
    merged: "unique_key='k', incremental_strategy='merge'",
    parted: "partition_by='k', incremental_strategy='insert_overwrite'",
  };
  const sql = inTurn('select 1 as id, 1 as k', 'select 2 as id');
  const { project, statuses } = await buildTwice(
    Object.fromEntries(
      Object.entries(settings).map(([name, each]) => [
        `models/${name}.sql`,
        model(`${each}, on_schema_change='append_new_columns'`, sql),
      ]),
    ),
  );
  for (const name of Object.keys(settings)) {
    expect([name, statuses[name], await rows(project, `from ${name}`)]).toEqual([
      name,
      'error',
      '1,1',
    ]);
  }
});

test("a time's offset is not dropped, and one text may list the columns that a merge leaves", async () => {
  const spelled = (text) =>
    model('', inTurn("select timestamp '2025-01-01' as t", `select '${text}' as t`));
  const { project, problems, statuses } = await buildTwice({
    'models/shifted.sql': spelled('2025-01-02 00:00:00+05'),
    'models/plain.sql': spelled('2025-01-02T00:00:00Z'),
    'models/kept.sql': model(
      "incremental_strategy='merge', unique_key='id', merge_exclude_columns='a, b'",
      inTurn('select 1 id, 1 a, 1 b, 1 c', 'select 1 id, 2 a, 2 b, 2 c'),
    ),
  });
  expect(problems.shifted.code).toBe('value_does_not_fit');
  expect(statuses.plain).toBe('success');
  expect(await rows(project, 'from kept')).toBe('1,1,1,2');
});

test('a merge that misspells a column writes no row', async () => {
  const merge = (settings, second) =>
    model(
      `incremental_strategy='merge', unique_key='id', ${settings}`,
      inTurn(
        'select 1 id, 1 born, 1 b, 1 c',
        second ?? 'select 1 id, 2 born, 2 b, 2 c, 2 unstored',
      ),
    );
  const { project, problems } = await buildTwice({
    'models/misspelt.sql': merge("merge_exclude_columns=['bron']"),
    'models/set.sql': merge("merge_update_set_expressions={'bron': '0'}"),
    'models/ignored.sql': merge("merge_exclude_columns='born, unstored'"),
    'models/unfed.sql': merge(
      "merge_exclude_columns='born, b', on_schema_change='append_new_columns'",
      'select 1 id, 2 born, 2 c',
    ),
  });
  for (const name of ['misspelt', 'set']) {
    expect(problems[name].code).toBe('invalid_config');
    expect(problems[name].hint).toContain("Did you mean 'born'?");
    expect(await rows(project, `from "${name}"`)).toBe('1,1,1,1');
  }
  expect(await rows(project, 'from ignored')).toBe('1,1,2,2');
  expect(await rows(project, 'from unfed')).toBe('1,1,1,2');
});

test("a folder's list of columns to leave may name some that a model lacks", async () => {
  const columns = ['updated_at', 'created_by', 'line_2', 'b', 'loaded_at'];
  const select = (value) =>
    `select 1 order_id, ${columns.map((name) => `${value} ${name}`).join()}`;
  const excluded = ['created_at', 'line_1', 'a', 'loaded_at', '_loaded_at', 'order_ids'];
  const { project, success } = await buildTwice({
    'models/orders.sql': model(
      `incremental_strategy='merge', unique_key='order_id', merge_exclude_columns=${JSON.stringify(excluded)}`,
      inTurn(select(1), select(2)),
    ),
  });
  expect(success).toBe(true);
  expect(await rows(project, 'from orders')).toBe('1,2,2,2,2,1');
});

test("a snapshot does not mistake its source's columns for its own", async () => {
  const { project } = await buildTwice({
    'snapshots/all.sql':
      snapshot('flagged', CHECK_ALL, "select 1 as id, 'True' as dbt_is_deleted") +
      snapshot(
        'staff',
        "strategy='timestamp', updated_at='u'",
        `select 1 as id, date '2025-01-0${inTurn(1, 2)}' as u, date '1999-01-01' as hr_time`,
      ),
  });
  expect(await rows(project, 'select id from flagged')).toBe('1');
  expect(await rows(project, 'select u from staff')).toBe('2025-01-01 2025-01-02');
});

const EVENTS = `{{ config(event_time='t') }}
from (values (1, timestamp '2025-03-01 06:00'), (2, timestamp '2025-03-01 18:00')) as given (id, t)`;
const batched = (size, columns) =>
  model(
    `incremental_strategy='microbatch', event_time='t', begin='2025-03-01', batch_size='${size}'`,
    `select ${columns} from {{ ref('events') }}`,
  );

test('--sample removes no stored row that lies outside it', async () => {
  const { project, success } = await buildTwice(
    {
      'models/events.sql': EVENTS,
      'models/yearly.sql': batched('year', '*'),
      'snapshots/history.sql': snapshot(
        'history',
        `${CHECK_ALL}, hard_deletes='invalidate'`,
        "from {{ ref('events') }}",
      ),
    },
    { exclude: ['events'], sample: "{start: '2025-03-01 12:00', end: '2025-03-02'}" },
  );
  expect(success).toBe(true);
  expect(await rows(project, 'select id from yearly')).toBe('1 2');
  expect(await rows(project, 'select id from history where dbt_valid_to is null')).toBe('1 2');
});

test('under --defer, defer_relation is where the state has the model that is being built', async () => {
  const project = createProject({ 'models/here.sql': "select '{{ defer_relation }}' as there" });
  await call(project, 'run');
  project.write({ 'state/manifest.json': project.read('target/manifest.json') });
  await project.run('run --defer --state state');
  expect(await rows(project, 'from here')).toBe('"warehouse"."main"."here"');
});

test('hourly batches of a date are refused, and indexes give a warning', async () => {
  const project = createProject({
    'models/events.sql': EVENTS,
    'models/hourly.sql': batched('hour', 'id, cast(t as date) as t'),
    'models/indexed.sql': model("indexes=[{'columns': ['id']}]", 'select 1 as id'),
  });
  const { output } = await project.run(
    'run --event-time-start 2025-03-01 --event-time-end 2025-03-02',
  );
  expect(output).toContain('The event_time t is a date');
  expect(output).toContain('has no indexes');
});
