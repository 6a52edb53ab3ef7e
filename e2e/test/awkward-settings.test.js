// The settings that one engine alone has stay text. The conformance suite covers what all share.
import { readdirSync } from 'node:fs';
import doris from '@headrace/adapter-doris';
import duckdb from '@headrace/adapter-duckdb';
import iceberg from '@headrace/adapter-iceberg';
import { expect, test } from 'vitest';
import { readProperties } from '../../packages/adapter-iceberg/src/doris/stored.ts';
import { createStandInProject } from '../support/doris.js';
import { createLakeProject } from '../support/iceberg-doris.js';
import { createIcebergProject } from '../support/iceberg.js';
import { call } from '../support/in-process.js';

const ONE_LINE = "../../odd'\"`, $& ?;--%2f) \\' \\";
const AWKWARD = `${ONE_LINE}\nodd\\`;

const model = (config) => ({
  'models/made.sql': `{{ config(${JSON.stringify({ materialized: 'incremental', ...config })}) }} select 1 as id`,
});

/** The first build creates, and the second reads back what it created. */
async function buildTwice(build) {
  for (const round of ['create', 'again']) {
    const { success, problems, events } = await build();
    expect([success, problems.made, events('warning')], round).toEqual([true, undefined, []]);
  }
}

test("a Doris table's properties", async () => {
  const project = await createStandInProject(model({ properties: { colocate_with: AWKWARD } }));
  const build = (options) => call(project, 'build', { adapters: [doris], ...options });
  await buildTwice(build);
  const [shown] = await project.query('show create table made');
  const escaped = AWKWARD.replace(/["\\]/g, '\\$&');
  expect(shown['Create Table']).toContain(`"colocate_with" = "${escaped}"`);

  project.write(model({ properties: { [AWKWARD]: 'x' } }));
  const { problems } = await build({ fullRefresh: true });
  expect(problems.made.message).toContain(`Unknown properties: {${AWKWARD}=x}`);
  expect(await project.query('select id from made')).toEqual([{ id: '1' }, { id: '1' }]);
});

test.each(['json', 'csv'])("a Stream Load's headers, as %s", async (wire_format) => {
  // All the marks that Doris allows in a name, some of which part the `columns` header.
  const name = '../odd, "a": +-?@#$%^&*';
  const [heading, quoted] = [name, ONE_LINE].map((text) => `"${text.replaceAll('"', '""')}"`);
  const delimiters = wire_format === 'csv' && {
    column_separator: '\r\n"`',
    line_delimiter: "'\n../",
  };
  const load = {
    name: 'made',
    from: 'rows.csv',
    mode: 'upsert',
    key: 'id',
    operation: 'op',
    delete_values: [ONE_LINE],
    config: { load_method: 'stream_load', wire_format, ...delimiters },
  };
  const project = await createStandInProject({ 'models/p.yml': JSON.stringify({ loads: [load] }) });
  for (const rows of [`1,a,put\n2,b,put`, `1,${quoted},put\n2,b,${quoted}`]) {
    project.write({ 'rows.csv': `id,${heading},op\n${rows}\n` });
    expect((await call(project, 'build', { adapters: [doris] })).problems.made).toBeUndefined();
  }
  expect(await project.query('select * from made')).toEqual([{ id: '1', [name]: ONE_LINE }]);
  const labels = project.doris.requests.flatMap(({ headers }) => headers?.label ?? []);
  expect(labels.join()).toMatch(/^headrace_\w+(?:,headrace_\w+)+$/);
});

const PROPERTIES = { [ONE_LINE]: AWKWARD };

test("an Iceberg table's properties", async () => {
  const compute = { type: 'duckdb', settings: { autoinstall_known_extensions: false } };
  const project = await createIcebergProject(model({ properties: PROPERTIES }), {
    profile: { compute },
  });
  await buildTwice(() => call(project, 'build', { adapters: [iceberg, duckdb] }));
  const folder = 'lake/main/made/metadata';
  const file = readdirSync(project.path(folder)).findLast((name) => name.endsWith('.json'));
  expect(project.readJson(`${folder}/${file}`).properties).toMatchObject(PROPERTIES);
});

test("an Iceberg table's properties, through Doris", async () => {
  const lake = await createLakeProject(model({ properties: PROPERTIES }));
  await buildTwice(lake.attempt);
  lake.write(model({ properties: { [ONE_LINE]: `${AWKWARD}2` } }));
  expect(JSON.stringify((await lake.attempt()).events('warning'))).toContain('Doris cannot change');
});

test('properties that Doris shows with no escapes do not hide those after them', async () => {
  const properties = { comment: `5" disks, order by (size\n${AWKWARD}`, 'format-version': '2' };
  const lines = Object.entries(properties).map(([key, value]) => `  "${key}" = "${value}"`);
  const shown = `CREATE TABLE t (\n  id int\n)\nPROPERTIES (\n${lines.join(',\n')}\n);`;
  const session = { dialect: doris.dialect, execute: async () => ({ rows: [['t', shown]] }) };
  const table = { database: 'c', schema: 's', identifier: 't' };
  expect(await readProperties(session, table)).toEqual(properties);
});
