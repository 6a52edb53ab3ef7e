import { parseArgs } from 'node:util';
import { ENGINES } from './engines.js';
import { SHAPES } from './shapes.js';
import { WORKS } from './works.js';

export const ROWS = [5_000_000];
export const SIZES = [5, 200, 2000, 20_000];
const USAGE = `npm run bench -- [flags]

  --sizes ${SIZES.join(',')}   the numbers of models (some works have other defaults)
  --rows ${ROWS.join(',')}             the numbers of rows, for incremental, snapshot, csv, parquet, copy, lake-* and seed (100000)
  --works ${Object.keys(WORKS).join(',')}
  --shape layers             the project of models: ${Object.keys(SHAPES).join(', ')}
  --engine duckdb            where that project runs: ${Object.keys(ENGINES).join(', ')}
  --via cli                  the installed CLI, or with api a program that calls @headrace/core
  --runs 3                   the median is shown; a work stops repeating after a minute
  --peer-up-to <models>      the largest project for dbt (default 2000, and 200 for build and doris)
  --no-peer                  time Headrace alone

HEADRACE_BENCH_DBT names a dbt executable. Without it, dbt-core is installed under .cache.
On the Doris stand-in, doris and seed run beside dbt-for-apache-doris, and csv and parquet beside
pandas with pydoris, and copy beside Headrace's own load.
On the Confluent facade, deploy and redeploy run beside dbt-confluent.
On Iceberg, lake-append runs beside DuckDB's own COPY, and lake-merge beside PyIceberg's upsert.`;

function choice(kind, name, names) {
  if (!names.includes(name)) throw new Error(`There is no ${kind} named '${name}'.`);
  return name;
}

export function readSettings() {
  const count = (text) => {
    if (!/^[1-9]\d*$/.test(text)) throw new Error(`'${text}' is not a whole number above zero.`);
    return Number(text);
  };
  try {
    const { values } = parseArgs({
      options: {
        sizes: { type: 'string' },
        rows: { type: 'string' },
        works: { type: 'string', default: Object.keys(WORKS).join(',') },
        shape: { type: 'string', default: 'layers' },
        engine: { type: 'string', default: 'duckdb' },
        via: { type: 'string', default: 'cli' },
        runs: { type: 'string', default: '3' },
        'peer-up-to': { type: 'string' },
        'no-peer': { type: 'boolean' },
        help: { type: 'boolean' },
      },
    });
    if (values.help) {
      console.log(USAGE);
      process.exit(0);
    }
    const limit = values['peer-up-to'];
    return {
      works: values.works.split(',').map((name) => choice('work', name, Object.keys(WORKS))),
      shape: choice('shape', values.shape, Object.keys(SHAPES)),
      engine: choice('engine', values.engine, Object.keys(ENGINES)),
      via: choice('interface', values.via, ['cli', 'api']),
      sizes: values.sizes?.split(',').map(count),
      rows: values.rows?.split(',').map(count),
      runs: count(values.runs),
      peerUpTo: values['no-peer'] ? 0 : limit && count(limit),
    };
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}
