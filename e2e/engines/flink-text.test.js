// Options on real Flink: awkward text stays text, and no failure shows a secret.
import adapters from '@headrace/adapter-flink';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startFlink } from '../flink/index.js';
import { ENGINES } from '../support/flink-engines.js';
import { call } from '../support/in-process.js';
import { createFolder } from '../support/index.js';

const AWKWARD = "../../odd'\"`, $& ?;--%2f) */ \\' \\n\nodd\\";
const MARKER = 'Zq7marker';

let flink;
beforeAll(async () => void (flink = await startFlink()));
afterAll(() => flink?.stop());

async function createShop(type, files, fieldsFor) {
  const { profile } = await ENGINES[type](flink);
  const outputs = { dev: { ...profile, ...fieldsFor?.(profile) } };
  const folder = createFolder({
    'dbt_project.yml': 'name: shop\nprofile: shop\n',
    'profiles.yml': JSON.stringify({ shop: { target: 'dev', outputs } }),
    ...files,
  });
  return {
    ...folder,
    attempt: (command, options) => call(folder, command, { adapters, ...options }),
  };
}

const source = (connector, options) => ({
  'models/made.sql': `{{ config(${JSON.stringify({ materialized: 'streaming_source', connector, with: options })}) }}\nid int`,
});

function expectNoMarker({ problems, events }) {
  const said = JSON.stringify([problems, ...['statement', 'warning'].map(events)]);
  expect(new RegExp(`.{0,200}${MARKER}.{0,40}`).exec(said)?.[0]).toBeUndefined();
}

test.each([
  ['flink', 'properties.client.rack'],
  ['flink', `properties.${AWKWARD}`],
  ['confluent', 'error-handling.log.target'],
])('on %s, the option %j keeps awkward text', async (type, key) => {
  const shop = await createShop(type, source('confluent', { [key]: AWKWARD }));
  expect((await shop.attempt('run')).problems.made).toBeUndefined();
  expect((await shop.attempt('run')).statuses.made).toBe('no-op');
  const inline = "select id from {{ ref('made') }}";
  expect((await shop.attempt('show', { inline })).events('preview')[0].rows).toEqual([]);
  shop.write(source('confluent', { [key]: 'plain' }));
  const { message } = (await shop.attempt('run')).problems.made;
  expect(message).toContain(`the option '${key}' is '${AWKWARD}' in the table`);
});

const secretOptions = (secret) => ({
  'properties.ssl.key.password': `${secret}'${secret}`,
  'properties.basic.auth.user.info': `u:${secret}`,
  'properties.s3.access-key': secret,
  'properties.url': `jdbc:mysql://u:${secret}@127.0.0.1/d?password=${secret}2`,
});

test("a model's secrets are not shown when they change, or when Flink lists its options", async () => {
  const shop = await createShop('flink', source('confluent', secretOptions(`${MARKER}a`)));
  expectNoMarker(await shop.attempt('run'));

  shop.write(source('confluent', secretOptions(`${MARKER}b`)));
  const drifted = await shop.attempt('run');
  expect(drifted.problems.made.code).toBe('schema_drift');
  expectNoMarker(drifted);

  for (const connector of ['confluent', 'absent']) {
    shop.write(source(connector, { ...secretOptions(MARKER), absent: 'x' }));
    const refused = await shop.attempt('run', { fullRefresh: true });
    expect(refused.problems.made.message).toContain('absent');
    expectNoMarker(refused);
  }
});

const PLAIN_LOGIN = 'org.apache.kafka.common.security.plain.PlainLoginModule';

test.each([
  `${PLAIN_LOGIN} required username="u" password="${MARKER}\\"${MARKER}";`,
  `${PLAIN_LOGIN} required username="u" password="a"${MARKER}"b";`,
  `${PLAIN_LOGIN} required username=u password=a ${MARKER};`,
])('a Kafka login that fails is not shown: %s', async (line) => {
  const login = {
    'security.protocol': 'SASL_PLAINTEXT',
    'sasl.mechanism': 'PLAIN',
    'sasl.jaas.config': line,
  };
  const table = { 'models/made.sql': "{{ config(materialized='table') }} select 1 as id" };
  const own = await createShop('flink', table, ({ kafka }) => ({ kafka: { ...kafka, ...login } }));
  const refused = await own.attempt('run');
  expect(refused.problems.made.code).toBe('kafka_failed');
  expectNoMarker(refused);

  const options = Object.entries({
    ...login,
    'default.api.timeout.ms': '1000',
    'request.timeout.ms': '500',
  });
  const shop = await createShop(
    'flink',
    source(
      'confluent',
      Object.fromEntries(options.map(([key, value]) => [`properties.${key}`, value])),
    ),
  );
  await shop.attempt('run');
  const read = await shop.attempt('show', { inline: "select id from {{ ref('made') }}" });
  expect(read.success).toBe(false);
  expectNoMarker(read);
});
