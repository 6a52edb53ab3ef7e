import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { writeFiles } from '../support/files.js';
import { measure } from './measure.js';
import { DATABASE, DUCKDB, profiles } from './project.js';

const FIRST_DAY = 'first-day.duckdb';

const FILES = {
  'dbt_project.yml': 'name: bench\nprofile: bench\n',
  'profiles.yml': profiles(DUCKDB),
  'models/sources.yml': 'sources: [{name: shop, schema: main, tables: [{name: arrivals}]}]\n',
  'models/orders.sql': `{{ config(materialized='incremental', unique_key='id') }}
select * from {{ source('shop', 'arrivals') }}
{% if is_incremental() %} where updated_at > (select max(updated_at) from {{ this }}) {% endif %}
`,
  'snapshots/history.yml': `snapshots:
  - name: history
    relation: source('shop', 'arrivals')
    config: {unique_key: id, strategy: timestamp, updated_at: updated_at}
`,
};

const arrivals = (from, to, day) => `
  select range as id, 'customer ' || (range * 7919 % 100003) as customer,
    (range % 50000 / 100)::decimal(12, 2) as amount, timestamp '${day}' as updated_at
  from range(${from}, ${to})`;

const query = ({ directory }, sql) => queryDuckDb(join(directory, DATABASE), sql);

export async function queryDuckDb(file, sql) {
  const settings = { autoinstall_known_extensions: 'false' };
  const instance = await DuckDBInstance.create(file, settings);
  const connection = await instance.connect();
  try {
    return (await connection.runAndReadAll(sql)).getRows();
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

const tenth = (rows) => Math.ceil(rows / 10);

/**
 * A second run over a table that the same tool has made. Since then a tenth of the rows have
 * changed and as many are new. `newRows` is how many tenths the table grows by.
 */
export function secondRun({ command, table, newRows }) {
  const copy = ({ directory }, from, to) =>
    copyFileSync(join(directory, from), join(directory, to));
  return {
    command,
    countsRows: true,
    async prepare(project, tool) {
      const { directory, size } = project;
      writeFiles(directory, FILES);
      await query(project, `create table arrivals as ${arrivals(0, size, '2026-01-01')}`);
      await measure([...tool.words, command], project);
      await query(
        project,
        `update arrivals set amount = amount + 1, updated_at = '2026-01-02' where id % 10 = 0;
         insert into arrivals ${arrivals(size, size + tenth(size), '2026-01-02')}`,
      );
      copy(project, DATABASE, FIRST_DAY);
    },
    before: (project) => copy(project, FIRST_DAY, DATABASE),
    async tally(project) {
      const [counts] = await query(
        project,
        `select count(*), count(*) filter (updated_at = '2026-01-02') from ${table}`,
      );
      const { size } = project;
      return { done: counts, expected: [size + newRows * tenth(size), 2 * tenth(size)] };
    },
  };
}
