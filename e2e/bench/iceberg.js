import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PYICEBERG_PEER, pyicebergPython } from '../iceberg/pyiceberg.js';
import { writeFiles } from '../support/files.js';
import { printed } from './artifacts.js';
import { LAKE } from './engines.js';
import { measure } from './measure.js';
import { queryDuckDb } from './tables.js';

const MERGED_ROWS = 100_000;
const DAYS = 30;

const orders = (ids, size, status) => `
  select id, 'customer ' || (id * 7919 % 100003) as customer,
    (hash(id) % 50000 / 100)::decimal(12, 2) as amount, '${status}' as status,
    timestamp '2026-01-01' + to_seconds(id * ${DAYS} * 86400 // ${size}) as placed_at,
    'parcel ' || left(md5(id::text), 12) as note
  from (${ids}) as ids (id)`;

/** A work on a table of `size` orders, by day, that the tool itself has made. */
function onLake({ config, later, expected, ...work }) {
  const restore = ({ directory }, from, to) => {
    rmSync(join(directory, to), { recursive: true, force: true });
    cpSync(join(directory, from), join(directory, to), { recursive: true });
  };
  return {
    ...work,
    command: 'run',
    countsRows: true,
    async prepare(project, tool) {
      const { directory, size } = project;
      const save = (query, file) =>
        queryDuckDb(':memory:', `copy (${query}) to '${join(directory, file)}'`);
      writeFiles(directory, {
        'dbt_project.yml': 'name: bench\nprofile: bench\n',
        'profiles.yml': JSON.stringify({ bench: { target: 'dev', outputs: { dev: LAKE } } }),
        'models/orders.sql': `{{ config(materialized='incremental', partition_by='day(placed_at)', ${config}) }}
select * from '{{ "later" if is_incremental() else "first" }}.parquet'`,
      });
      await save(orders(`from range(${size})`, size, 'old'), 'first.parquet');
      await save(orders(later(size), size, 'new'), 'later.parquet');
      project.tool = tool;
      await measure([...tool.words, tool.commandFor ? 'first' : 'run'], project);
      restore(project, 'lake', 'first-lake');
    },
    before: (project) => restore(project, 'first-lake', 'lake'),
    async tally(project) {
      const { tool, size } = project;
      const query = `select 'counted ' || count(*) || ',' || count_if(status = 'new') as n from main.orders`;
      const words = tool.commandFor ? ['count'] : ['show', '--inline', query, '--output', 'json'];
      await measure([...tool.words, ...words], project);
      return { done: /counted (\d+,\d+)/.exec(printed(project))?.[1], expected: expected(size) };
    },
  };
}

const peer = (name, program, script) => ({
  name,
  words: [program, join(import.meta.dirname, script)],
  commandFor: () => 'later',
});

export const lakeAppend = onLake({
  config: "incremental_strategy='append'",
  later: (size) => `from range(${size}, ${2 * size})`,
  expected: (size) => [2 * size, size],
  findPeer: () => peer('DuckDB writing Parquet files', process.execPath, 'duckdb-copy.js'),
});

const half = (size) => Math.min(MERGED_ROWS / 2, size);

/** Half of the rows change ones that are spread evenly over the table, and half are new. */
export const lakeMerge = onLake({
  config: "unique_key='id'",
  later: (size) => `select range * ${Math.floor(size / half(size))} from range(${half(size)})
    union all from range(${size}, ${size + half(size)})`,
  expected: (size) => [size + half(size), 2 * half(size)],
  findPeer: () => peer(PYICEBERG_PEER, pyicebergPython(), 'pyiceberg_upsert.py'),
});
