import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { editorSchemas } from '../../packages/core/src/editors/index.ts';
import doris from '@headrace/adapter-doris';
import duckdb from '@headrace/adapter-duckdb';
import flink from '@headrace/adapter-flink';
import iceberg from '@headrace/adapter-iceberg';
import { createProject, ROOT } from '../support/index.js';

const compile = (schema) =>
  new Ajv({
    strict: false,
    validateFormats: false,
    inlineRefs: false,
    code: { optimize: false },
  }).compile(schema);
const validators = new Map(
  Object.entries(editorSchemas([duckdb, doris, ...flink, iceberg])).map(([name, schema]) => [
    name.replace('.schema.json', '.yml'),
    compile(schema),
  ]),
);

function errorsIn(file, text) {
  const validate = validators.get(basename(file)) ?? validators.get('properties.yml');
  return validate(parse(text, { merge: true })) ? [] : validate.errors;
}

test("the examples' YAML is valid", () => {
  const folder = join(ROOT, 'examples');
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.yml'));
  expect(files.length).toBeGreaterThan(8);
  for (const file of files)
    expect(errorsIn(file, readFileSync(join(folder, file), 'utf8')), file).toEqual([]);
});

const output = (fields) => `p: {target: dev, outputs: {dev: {${fields}}}}`;
const TEMPLATE = `"{{ env_var('X') }}"`;

// Each file is valid, and is not once the third text gives way to the fourth.
test.for([
  ['dbt_project.yml', 'name: a\nmodel-paths: models', 'model-paths', 'models-path'],
  ['dbt_project.yml', 'name: a\nmodels: {a: {schema: {+access: public}}}', 'public', 'pubic'],
  ['dbt_project.yml', 'name: a\nmodels: {a: {enabled: true, +own: {x: 1}}}', 'true', 'ture'],
  ['dbt_project.yml', `name: a\nseeds: {+enabled: ${TEMPLATE}}`, '{{', '{'],
  ['profiles.yml', output('type: duckdb, path: a, threads: 2'), 'path', 'pth'],
  ['profiles.yml', output(`type: doris, schema: a, port: ${TEMPLATE}`), 'schema: a,', ''],
  ['profiles.yml', output('type: doris, schema: a, ssl_verify: none'), 'none', 'nope'],
  ['profiles.yml', output('type: flink, gateway_url: u, catalog: c, database: d'), '_url', ''],
  ['profiles.yml', output('type: confluent, compute_pool_id: p'), 'pool', 'pol'],
  ['profiles.yml', output('type: iceberg, schema: s, catalog: {type: rest, uri: u}'), 'uri', 'url'],
  [
    'profiles.yml',
    output('type: other, x: 1, engines: {a: b, c: {type: duckdb, path: p}}'),
    'path',
    'pth',
  ],
  ['models.yml', 'models: [{name: a, description: b}]', 'description', 'descripton'],
  [
    'models.yml',
    'models: [{name: a, columns: [{name: b, data_tests: [unique]}]}]',
    'tests',
    'test',
  ],
  ['models.yml', 'models: [{name: a, config: {tags: x, on_schema_change: fail}}]', 'fail', 'fial'],
  ['models.yml', 'sources: [{name: a, tables: [{name: b, identifier: c}]}]', 'fier', 'fer'],
  ['models.yml', 'loads: [{name: a, from: a.csv, mode: upsert, key: id}]', 'upsert', 'upset'],
  ['models.yml', 'version: 2\nmodels:', 'models', 'model'],
  [
    'packages.yml',
    'packages: [{package: a/b, version: [">=1"]}, {local: c}]',
    'version',
    'verison',
  ],
  ['packages.yml', `packages: [{git: ${TEMPLATE}, revision: 1.2}]`, 'revision', 'rev'],
  ['selectors.yml', 'selectors: [{name: a, definition: "tag:b"}]', 'definition', 'defintion'],
  [
    'selectors.yml',
    'selectors: [{name: a, definition: {union: [{tag: b}, {method: tag, value: c, parents: true}, {exclude: [d]}]}}]',
    'parents',
    'parent',
  ],
  ['selectors.yml', 'selectors: [{name: a, definition: {tag: b}}]', 'b}', 'b, path: c}'],
  ['selectors.yml', 'selectors: [{name: a, definition: {union: [b]}}]', '[b]', 'b'],
  ['selectors.yml', 'selectors: [{name: a, definition: {union: [b]}}]', '[b]', '[[b]]'],
  ['selectors.yml', 'selectors: [{name: a, definition: {union: [b]}}]', 'union', 'exclude'],
])('%s: %s', ([file, text, right, wrong]) => {
  expect(errorsIn(file, text)).toEqual([]);
  expect(errorsIn(file, text.replace(right, wrong))).not.toEqual([]);
});

test('the command writes them, with the adapters that it has', async () => {
  const project = createProject();
  expect(await project.run('schemas .schemas')).toMatchObject({ code: 0 });
  expect(readdirSync(project.path('.schemas'))).toHaveLength(5);
  const validate = compile(project.readJson('.schemas/profiles.schema.json'));
  expect(validate(parse(project.read('profiles.yml')))).toBe(true);
  expect(validate(parse(output('type: duckdb, pth: a')))).toBe(false);

  const refused = await project.run('schemas profiles.yml');
  expect(refused).toMatchObject({ code: 2, output: expect.stringContaining('cannot_write') });
});
