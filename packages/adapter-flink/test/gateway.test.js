import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inspect } from '../src/gateway/job-states.ts';
import { readPage } from '../src/gateway/pages.ts';
import { describeTarget, profileSchema } from '../src/gateway/profile.ts';
import { flinkSettings } from '../src/gateway/settings.ts';
import { clausesOf, outlineOf, splitStatements, withClause } from '../src/outline.ts';
import { asDeclared, ownTopicOf, storageFor } from '../src/gateway/storage.ts';
import { security, topicSettings } from '../src/gateway/topics.ts';

const SEEDED = { seed: 6, numRuns: 200 };
const BASE = { gateway_url: 'http://127.0.0.1:8083', catalog: 'c', database: 'd' };
const JAAS = 'ScramLoginModule required username="ann" password="p\\"w";';
const profile = (changes) => profileSchema.parse({ ...BASE, ...changes });
const table = { database: 'c', schema: 'd', identifier: 'my t' };

describe('the profile', () => {
  test.for([
    { gateway_url: 'localhost:8083' },
    { gateway_url: 'http://ann:pw@127.0.0.1' },
    { kafka: { servers: 'k:9092' } },
    { gateway: 'x' },
  ])('refuses %j', (changes) => {
    expect(profileSchema.safeParse({ ...BASE, ...changes }).success).toBe(false);
  });

  test('names its secrets, also those inside other text', () => {
    const { secrets } = describeTarget(
      profile({
        headers: { Authorization: 'Bearer abc' },
        kafka: { 'bootstrap.servers': 'k:9092', 'sasl.jaas.config': 'M required password="pw1";' },
        init_statements: ["create catalog x with ('type' = 'jdbc', 'password' = 'pw2')"],
      }),
    );
    expect(secrets).toEqual(['abc', 'M required password="pw1";', 'pw2', 'pw1']);
  });

  test('takes no switch for a secret', () => {
    const session_properties = { 'security.delegation.tokens.enabled': false, tokenValue: 'pw' };
    expect(describeTarget(profile({ session_properties })).secrets).toEqual(['pw']);
  });

  test("gives Kafka's login to the admin client", () => {
    const login = { 'security.protocol': 'SASL_SSL', 'sasl.jaas.config': JAAS };
    expect(security({ ...login, 'sasl.mechanism': 'SCRAM-SHA-512' })).toEqual({
      ssl: true,
      sasl: { mechanism: 'scram-sha-512', username: 'ann', password: 'p"w' },
    });
    expect(() => security(login)).toThrow('not GSSAPI');
  });
});

describe('storage', () => {
  const kafka = profile({ kafka: { 'bootstrap.servers': 'k:9092' } });

  test('is a new topic each time, which reads back as it was declared', () => {
    const declared = {
      options: { 'changelog.mode': 'upsert', 'value.format': 'avro-registry' },
      distribution: { columns: ['id'], buckets: 3 },
    };
    const [first, second] = [1, 2].map(() => storageFor(kafka, table, declared, ['id']));
    expect(first.options).toMatchObject({ connector: 'upsert-kafka', 'value.format': 'json' });
    expect(first.options.topic).toMatch(/^d\.my-t\.\w{8}$/);
    expect(first.options.topic).not.toBe(second.options.topic);
    expect(asDeclared(first)).toMatchObject(declared);
  });

  test('that a model names is never ours to delete', () => {
    const stored = (options) => storageFor(kafka, table, { options }, []).options;
    expect(ownTopicOf(table, stored({}))).toBeDefined();
    expect(ownTopicOf(table, stored({ topic: 'orders' }))).toBeUndefined();
    const faker = { connector: 'faker', 'fields.a.expression': '#{table}', path: '/{table}' };
    expect(stored(faker)).toEqual({ ...faker, path: '/my t' });
  });

  test('keeps rows for ever unless told otherwise', () => {
    expect(topicSettings({}, true)).toMatchObject({
      'retention.ms': '-1',
      'cleanup.policy': 'compact',
    });
    const limited = { 'kafka.retention.time': '2 min', 'kafka.retention.size': '1 mb' };
    expect(topicSettings(limited, false)).toMatchObject({
      'retention.ms': '120000',
      'retention.bytes': '1048576',
    });
    expect(() => topicSettings({ 'kafka.retention.time': '1 week' }, false)).toThrow('1 week');
  });
});

describe('statements', () => {
  test.for([
    ['/* x */ with a as (select 1) select * from a', 'query', undefined],
    ['insert into c . `d``` .t select * from s', 'write', ['c', 'd`', 't']],
    ["create table if not exists t (a as 1) with ('k' = 'as')", 'other', ['t']],
    ['create table `view` as select 1', 'write', ['view']],
    ['create view v as select 1', 'other', ['v']],
    ['create temporary table t (a int)', 'other', undefined],
  ])('%s', ([sql, kind, target]) => {
    expect(outlineOf(sql)).toMatchObject({ kind, target });
  });

  test('are split where Flink would, and keep their lines', () => {
    const set = 'execute statement set begin insert into a values (1); end';
    expect(splitStatements(`select ';' -- ;\n;\n${set}; -- done`)).toEqual([
      "select ';' -- ;\n",
      `${' '.repeat(15)}\n \n${set}`,
    ]);
  });

  test('give back any options that were written into them', () => {
    const text = fc.string({ unit: fc.constantFrom(..."a',=() \n`;-/*\\".split('')) });
    const property = fc.property(fc.dictionary(text, text), (options) => {
      expect(
        clausesOf(`create table t (a int) comment 'with' ${withClause(options)}`).options,
      ).toEqual({ ...options });
    });
    fc.assert(property, SEEDED);
  });

  test('refuse a property that Flink would ignore', () => {
    expect(flinkSettings({ 'sql.state-ttl': '1 d' })).toEqual({ 'table.exec.state.ttl': '1 d' });
    expect(() => flinkSettings({ 'sql.tables.scan.startup.mode': 'x' })).toThrow(
      'only on Confluent',
    );
  });
});

test('a page keeps every digit and every character', () => {
  const columns = JSON.stringify(
    ['BIGINT', 'VARCHAR'].map((type) => ({ name: type, logicalType: { type } })),
  );
  const property = fc.property(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.string(), (id, text) => {
    const data = `[{"kind":"INSERT","fields":[${id},${JSON.stringify(text)}]}]`;
    const body = `{"results":{"columns":${columns},"data":${data}}}`;
    expect(readPage(JSON.parse(body), body).changes).toEqual([{ kind: 'insert', row: [id, text] }]);
  });
  fc.assert(property, SEEDED);
});

const kept = (path, discarded = false) => ({ completed: { external_path: path, discarded } });

test.for([
  ['forgotten', {}, undefined, undefined, { state: 'failed', canResume: false }],
  [
    'stopped, then forgotten',
    { stoppedAt: 's' },
    undefined,
    undefined,
    { state: 'stopped', resumeFrom: 's' },
  ],
  [
    'stopped by hand',
    {},
    'FINISHED',
    { savepoint: { external_path: 's' } },
    { state: 'stopped', resumeFrom: 's' },
  ],
  ['at the end of its input', {}, 'FINISHED', {}, { state: 'finished', canResume: false }],
  [
    'failed',
    { startedFrom: 's' },
    'FAILED',
    kept('c'),
    { cause: 'why', canResume: true, resumeFrom: 'c' },
  ],
  [
    'failed before a checkpoint',
    { startedFrom: 's' },
    'FAILED',
    {},
    { canResume: true, resumeFrom: 's' },
  ],
  ['failed with its checkpoint gone', {}, 'FAILED', kept('c', true), { canResume: false }],
  ['failed with its checkpoint in memory', {}, 'FAILED', kept('<none>'), { canResume: false }],
  ['in a new phase', {}, 'DOZING', {}, { state: 'unknown', phase: 'DOZING' }],
])('a job that is %s', async ([, record, phase, checkpoints, expected]) => {
  const jobManager = { failure: async () => 'why', checkpoints: async () => checkpoints };
  expect(await inspect({ inputs: [], ...record }, phase, undefined, jobManager)).toMatchObject(
    expected,
  );
});
