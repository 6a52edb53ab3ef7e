import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import doris from '@headrace/adapter-doris';
import duckdb from '@headrace/adapter-duckdb';
import flink from '@headrace/adapter-flink';
import iceberg from '@headrace/adapter-iceberg';
import { build, debug, plan } from '@headrace/core';
import { afterAll, describe, expect, test } from 'vitest';
import { startDoris } from '../doris/index.js';
import { createProject } from '../support/index.js';

/** Whatever escapes its middle, either end gives it away. */
const [HEAD, TAIL] = ['Zq7headword', 'Zq7tailword'];
const SECRET = `${HEAD}'"\\ /+&!(<${TAIL}`;

function expectNoSecret(output) {
  const decoded = (output.match(/[\w+/]{12,}/g) ?? []).flatMap((word) =>
    [0, 1, 2, 3].map((skip) => Buffer.from(word.slice(skip), 'base64').toString('latin1')),
  );
  const leak = new RegExp(`.{0,120}(?:${HEAD}|${TAIL}).{0,40}`, 'i');
  expect(leak.exec([output, ...decoded].join('\n'))?.[0]).toBeUndefined();
}

function written({ directory }) {
  return readdirSync(directory, { recursive: true })
    .map((file) => /^(?:target|logs)\b/.test(file) && join(directory, file))
    .filter((path) => path && statSync(path).isFile())
    .map((path) => readFileSync(path, 'utf8'));
}

/** All that these commands say and write, and the problems of `build`. */
async function outputOf(project, commands = [debug, build, plan]) {
  const said = [];
  let problems = [];
  for (const command of commands) {
    const outcome = await command({
      cwd: project.directory,
      env: {},
      adapters: [duckdb, doris, iceberg, ...flink],
      onEvent: (event) => said.push(event),
    }).catch((error) => ({ message: error.message, problems: error.problems }));
    said.push(outcome);
    if (command === build)
      problems = outcome.problems ?? outcome.results.flatMap((result) => result.problems);
  }
  const json = JSON.stringify(said, (_, value) => (typeof value === 'bigint' ? `${value}` : value));
  return { output: [json, ...written(project)].join('\n'), problems };
}

async function listening(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, port: server.address().port };
}

/** Refuses each request with its own text, in the words of each kind of server. */
const echo = await listening(async (request, response) => {
  const message = [request.url, ...request.rawHeaders, await text(request)].join(' ');
  const body = {
    errors: [request.url.endsWith('/sessions') ? message : { detail: message }],
    error: { message },
    error_description: message,
  };
  response.writeHead(400).end(JSON.stringify(body));
});
const ECHO = `http://127.0.0.1:${echo.port}`;
const closed = await listening();
closed.server.close();
const standIn = await startDoris();
standIn.faults.refuse(/^create catalog/, ({ sql }) => `Cannot run ${sql}`, { times: Infinity });
afterAll(() => {
  echo.server.close();
  return standIn.stop();
});

const DUCKDB = { type: 'duckdb', settings: { autoinstall_known_extensions: false } };
const DORIS = { ...standIn.profile, retries: 0 };
const KEYS = { access_key: 'id', secret_key: SECRET, session_token: `${SECRET}2` };
const gateway = (more) => ({
  type: 'flink',
  gateway_url: ECHO,
  catalog: 'c',
  database: 'd',
  ...more,
});
const confluent = (kind) => ({
  type: 'confluent',
  organization_id: 'o',
  environment_id: 'env-1',
  dbname: 'd',
  endpoint: ECHO,
  [`${kind}_api_key`]: 'KEYNAME',
  [`${kind}_api_secret`]: SECRET,
});
const lake = (catalog, compute = DUCKDB) => ({ type: 'iceberg', schema: 's', catalog, compute });
const rest = (more) => lake({ type: 'rest', uri: ECHO, ...more });
const IN_URL = encodeURIComponent(SECRET).replace("'", '%27');
const throughDoris = (catalog) => lake({ warehouse: 's3://a/b', ...catalog }, DORIS);
const jdbc = (uri, more) => throughDoris({ type: 'jdbc', catalog_name: 'c', uri, ...more });
const { session_token: _token, ...KEY_PAIR } = KEYS;
const jaas = (line) => ({
  'bootstrap.servers': `127.0.0.1:${closed.port}`,
  'sasl.jaas.config': line,
});

const FAILING = {
  'DuckDB password': { ...DUCKDB, password: SECRET, path: 'absent/a.duckdb' },
  'DuckDB setting': { ...DUCKDB, settings: { ...DUCKDB.settings, absent_password: SECRET } },
  'DuckDB secret': { ...DUCKDB, secrets: [{ type: 'absent', secret: SECRET }] },
  'DuckDB attachment': { ...DUCKDB, attach: [{ path: `absent/a?password=${IN_URL}` }] },
  'Doris password': { ...DORIS, password: SECRET },
  'Doris password for a closed port': { ...DORIS, port: closed.port, password: SECRET },
  'Doris store': { ...DORIS, password: 'wrong', s3: { endpoint: ECHO, bucket: 'b', ...KEYS } },
  'Doris client key': {
    ...DORIS,
    ssl_client_cert_pem: 'absent',
    ssl_client_key_pem: `-----BEGIN KEY-----\n${SECRET}\n`,
  },
  'Flink header': gateway({ headers: { Authorization: `Bearer ${SECRET}` } }),
  'Flink header with a line break': gateway({ headers: { 'X-Login': `${HEAD}\n${TAIL}` } }),
  'Flink property': gateway({ session_properties: { 's3.secret-key': SECRET } }),
  'Flink JAAS line': gateway({
    session_properties: { 'sasl.jaas.config': `M required password=${JSON.stringify(SECRET)};` },
  }),
  'Flink URL in a property': gateway({
    session_properties: { url: `jdbc:mysql://u:${IN_URL}@h/d` },
  }),
  'Flink login in its address': gateway({ gateway_url: ECHO.replace('//', `//u:${IN_URL}@`) }),
  'Confluent global key': confluent('global'),
  'Confluent Tableflow key': { ...confluent('flink'), ...confluent('tableflow') },
  'Confluent Flink key': confluent('flink'),
  'Iceberg token': rest({ token: SECRET }),
  'Iceberg credential': rest({ credential: `id:${SECRET}` }),
  'Iceberg signing keys': rest({ sigv4: { region: 'r', ...KEYS } }),
  'Iceberg login in a warehouse': rest({ warehouse: `s3://u:${IN_URL}@b/lake` }),
  'Iceberg compute': lake(
    { type: 'hadoop', warehouse: 's3://a/b', s3: { endpoint: ECHO, ...KEYS } },
    { ...DORIS, password: SECRET },
  ),
  'Glue keys': throughDoris({ type: 'glue', region: 'r', endpoint: ECHO, ...KEY_PAIR }),
  'DLF keys': throughDoris({
    type: 'dlf',
    uid: '1',
    catalog_id: 'c',
    region: 'r',
    endpoint: ECHO,
    ...KEY_PAIR,
  }),
  'JDBC password': jdbc('jdbc:postgresql://127.0.0.1/d', { password: SECRET }),
  'JDBC password in a query': jdbc(`jdbc:postgresql://127.0.0.1/d?user=u&password=${IN_URL}`),
  'JDBC password in braces': jdbc(
    `jdbc:sqlserver://127.0.0.1;password={${HEAD};}} ${TAIL}};user=u`,
  ),
  'JDBC password with a space': jdbc(`jdbc:sqlserver://127.0.0.1;password=${HEAD} ${TAIL};user=u`),
  'JDBC password before an @': jdbc(`jdbc:oracle:thin:u/${HEAD}@127.0.0.1:1521/d`),
  "JDBC driver's signed address": jdbc('jdbc:h2:mem', {
    driver_url: `${ECHO}/a.jar?sig=${HEAD}&X-Amz-Signature=${TAIL}`,
  }),
  'Catalog property': jdbc('jdbc:h2:mem', {
    properties: { 'gs.private_key': HEAD, 'jdbc.pwd': TAIL },
  }),
  'Kafka JAAS line': gateway({ kafka: jaas(`M required password=${JSON.stringify(SECRET)};`) }),
};

const PRINTS_TARGET = {
  'models/a.sql':
    '{{ log(target, info=true) }}{{ print(target | tojson) }} select 1 as id /* {{ target }} */',
};
const profiles = (dev) => ({
  'profiles.yml': JSON.stringify({ demo: { target: 'dev', outputs: { dev } } }),
});

describe.each(Object.entries(FAILING))('%s', (_, output) => {
  test('is hidden when the engine fails', async () => {
    const project = createProject({ ...PRINTS_TARGET, ...profiles(output) });
    const { output: said, problems } = await outputOf(project);
    expect(problems).not.toEqual([]);
    expectNoSecret(said);
  });

  test('is hidden when it belongs to a further engine that fails', async () => {
    const project = createProject({
      'models/a.sql': `{{ config(engine='other') }}${PRINTS_TARGET['models/a.sql']}`,
      ...profiles({ ...DUCKDB, engines: { other: output } }),
    });
    const { output: said, problems } = await outputOf(project, [build]);
    expect(problems).not.toEqual([]);
    expectNoSecret(said);
  });

  test('is hidden when it belongs to a further engine of a profile that is not valid', async () => {
    const project = createProject(profiles({ ...DUCKDB, threads: 0, engines: { other: output } }));
    const { output: said, problems } = await outputOf(project, [build]);
    expect(problems[0].code).toBe('invalid_profile');
    expectNoSecret(said);
  });
});

test('the engine that these cases fail on does repeat the secrets of a catalog', async () => {
  const project = createProject({ ...PRINTS_TARGET, ...profiles(FAILING['Glue keys']) });
  const { problems } = await outputOf(project, [build]);
  expect(problems[0].message).toContain("'glue.secret_key' = '*****'");
});

const PROFILE = 'demo:\n  target: dev\n  outputs:\n    dev:\n      type: duckdb\n      ';

test.each([
  `password: "${HEAD}`,
  `password: ${HEAD}: ${TAIL}`,
  `password: *${HEAD}`,
  `password: !${HEAD} ${TAIL}`,
  `password: !!int ${HEAD}`,
  `password ${HEAD}\n      schema: s`,
  `password:${HEAD}\n      schema: s`,
  `password: a\n        ${HEAD}: ${TAIL}`,
  `password: "a{{ ${HEAD}() }}"`,
  `password: "a{% ${HEAD} %}"`,
  `password: "a{{ b ${HEAD}"`,
  `password: "{{ '${HEAD}' | as_number }}"`,
  `password: "{{ env_var('ABSENT') }}${HEAD}"`,
  `credential: @${HEAD}`,
  `pasword: @${HEAD}`,
  `headers: {Authorization: Bearer ${HEAD}}}`,
  `secrets: [{key_id: a, connection_string: ${HEAD}}]`,
  `settings: [{pwd: ${HEAD}}]`,
  `attach: [{paht: "host=h password=${HEAD}"}]`,
])('a profile with the line %j is refused without it', async (line) => {
  const project = createProject({ 'profiles.yml': `${PROFILE}${line}\n` });
  const { output, problems } = await outputOf(project, [debug, build]);
  expect(problems[0]).toMatchObject({ file: 'profiles.yml', line: expect.any(Number) });
  expectNoSecret(output);
});

const AT = `127.0.0.1:${standIn.profile.port}`;

test.each([
  `"mysql://u:${IN_URL}@${AT}/d"`,
  `"mysql://u:${HEAD}/#?@${TAIL}@127.0.0.1:port/d"`,
  `"mysql://u@${AT}/d?password=${IN_URL}"`,
  `"mysql://u@${AT}/d?pwd=${IN_URL}"`,
  `"mysql://u:${HEAD}@${AT}/d?password=${TAIL}"`,
  `"postgres://u:${IN_URL}@${AT}/d"`,
  `"mysql://u:a{{ ${HEAD}() }}@${AT}/d"`,
  `{host: 127.0.0.1, port: ${standIn.profile.port}, user: u, password: ${JSON.stringify(SECRET)}}`,
  `{host: 127.0.0.1, user: u, passwd: ${HEAD}}`,
  `{host: 127.0.0.1, user: u, password: *${HEAD}}`,
])('a load from %s fails without its password', async (from) => {
  const project = createProject({
    'models/loads.yml': `loads:\n  - name: items\n    table: t\n    from: ${from}\n`,
  });
  const { output, problems } = await outputOf(project, [build, plan]);
  expect(problems).not.toEqual([]);
  expectNoSecret(output);
});

test('the command line prints and writes no secret that a model has read as well', async () => {
  const password = "{{ env_var('LOGIN') }}";
  const engines = { far: { type: 'duckdb', path: ':memory:', password } };
  const project = createProject({
    ...profiles({ ...DUCKDB, engines }),
    'models/a.sql': `{% set login = env_var('LOGIN') %}{{ log([login], info=true) }}
      select absent, {{ dbt.string_literal(dbt.escape_single_quotes(login)) }} -- {{ login | urlencode }} {{ login | tojson }}`,
    'models/loads.yml': `loads: [{name: items, table: t, from: "mysql://u:${IN_URL}2@127.0.0.1:${closed.port}/d"}]`,
  });
  const commands = [
    'build --debug',
    'build --debug --log-format json',
    'plan --sql',
    'debug',
    'docs generate',
  ];
  for (const command of commands) {
    const { output } = await project.run(command, { env: { LOGIN: SECRET } });
    expectNoSecret([output, ...written(project)].join('\n'));
  }
  expect(project.read('target/compiled/demo/models/a.sql')).toContain("'*****'");
});
