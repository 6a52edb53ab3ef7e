import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { queryDoris } from '../support/doris-client.js';
import { writeFiles } from '../support/files.js';
import { PYDORIS_PEER, pydorisPython } from '../support/pydoris.js';
import { findDorisPeer, startCluster } from './doris.js';
import { restartEngine, stopEngine } from './engines.js';
import { queryDuckDb } from './tables.js';

const TABLE = 'analytics.orders';
const SCRIPT = join(import.meta.dirname, 'pandas_load.py');

const CREATE_TABLE = `create table ${TABLE} (id bigint, customer string, quantity int,
  amount decimal(12, 2), weight double, paid boolean, placed_at datetime, note string)
  duplicate key (id) distributed by hash (id)`;

const orders = (rows) => `
  select range as id, 'customer ' || (range * 7919 % 100003) as customer,
    (range % 97)::integer as quantity, (range % 50000 / 100)::decimal(12, 2) as amount,
    (range * 31 % 99991 / 1000)::double as weight, range % 3 = 0 as paid,
    timestamp '2026-01-01' + to_seconds(range) as placed_at,
    case range % 10 when 0 then null when 1 then 'Fragile, this side up'
      else 'parcel ' || left(md5(range::text), 12) end as note
  from range(${rows})`;

/** A work that sends the rows of a file to a stand-in that only counts them. */
function intoSink({ file, statements, isolated, engines, ...work }) {
  return {
    ...work,
    countsRows: true,
    async prepare({ directory, size }) {
      writeFiles(directory, { 'dbt_project.yml': 'name: bench\nprofile: bench\n' });
      mkdirSync(join(directory, 'seeds'));
      await queryDuckDb(':memory:', `copy (${orders(size)}) to '${join(directory, file)}'`);
    },
    async before(project) {
      await restartEngine(project, () => startCluster({ counting: true, isolated, engines }));
      await queryDoris(project.engine.doris.profile, ['create database analytics', ...statements]);
    },
    async after(project) {
      const { profile, requests } = project.engine.doris;
      [{ n: project.loaded }] = await queryDoris(profile, `select count(*) as n from ${TABLE}`);
      const loads = requests.filter(({ bytes }) => bytes);
      const megabytes = loads.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6;
      return loads.length > 0 && `sent ${megabytes.toFixed(0)} MB in ${loads.length} Stream Loads`;
    },
    tally: ({ loaded, size }) => ({ done: loaded, expected: size }),
    finish: stopEngine,
  };
}

/**
 * An append to a table that exists. The script goes straight to a BE, as through an FE pydoris
 * would send each body twice. No namespace stands between, since its relay would be timed too.
 */
export const loadOf = (file) =>
  intoSink({
    file,
    statements: [CREATE_TABLE],
    isolated: false,
    command: `load --from ${file} --into ${TABLE}`,
    findPeer: () => ({
      name: PYDORIS_PEER,
      words: [pydorisPython(), SCRIPT],
      commandFor: ({ engine }) => `${file} ${engine.doris.backendPorts[0]} ${TABLE}`,
    }),
  });

const copying = intoSink({
  file: 'orders.parquet',
  statements: [],
  isolated: false,
  engines: { local: { type: 'duckdb', path: 'local.duckdb' } },
  command: 'run',
  findPeer: (headrace) => ({
    name: 'headrace load',
    words: headrace.words,
    commandFor: () => `load --from orders.parquet --into ${TABLE}`,
  }),
});

/** A view on Doris reads a DuckDB table, beside a load of the same rows from Parquet. */
export const copy = {
  ...copying,
  async prepare(project) {
    const { directory, size } = project;
    await copying.prepare(project);
    writeFiles(directory, {
      'models/sources.yml':
        'sources: [{name: shop, schema: main, config: {engine: local}, tables: [{name: placed}]}]\n',
      'models/orders.sql': "select * from {{ source('shop', 'placed') }}\n",
    });
    await queryDuckDb(join(directory, 'local.duckdb'), `create table placed as ${orders(size)}`);
  },
};

export const seed = intoSink({
  file: 'seeds/orders.csv',
  statements: [],
  isolated: true,
  rows: [100_000],
  command: 'seed',
  findPeer: findDorisPeer,
});
