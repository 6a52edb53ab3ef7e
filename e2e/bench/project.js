import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../support/files.js';
import { SHAPES } from './shapes.js';

const MODELS_PER_FOLDER = 10;
const SEED_ROWS = 200;
const CHANNELS = ['web', 'store', 'phone', 'partner'];

/** Each layer reads the one before it. Tables end the chains, so no view nests deeply. */
const LAYERS = [
  { name: 'staging', prefix: 'stg', share: 0.4, materialized: 'view' },
  { name: 'intermediate', prefix: 'int', share: 0.3, materialized: 'view' },
  { name: 'marts', prefix: 'fct', share: 0.2, materialized: 'table' },
  { name: 'reports', prefix: 'rpt', share: 0.1, materialized: 'table' },
];

/** Iceberg has no views. */
const projectFile = (engineName) => `name: bench
profile: bench
vars:
  channels: [${CHANNELS.join(', ')}]
  tax_rate: 0.19
models:
  bench:
${LAYERS.map(({ name, materialized }) => `    ${name}:\n      +materialized: ${engineName === 'iceberg' ? 'table' : materialized}\n`).join('')}`;

export const DATABASE = 'bench.duckdb';

export const DUCKDB = {
  type: 'duckdb',
  path: DATABASE,
  config_options: { autoinstall_known_extensions: false },
};

/** `clone` goes to the other target. */
export function profiles(output) {
  const dev = { ...output, threads: 4 };
  const outputs = { dev, other: { ...dev, schema: 'other' } };
  return JSON.stringify({ bench: { target: 'dev', outputs } });
}

const MACROS = `{% macro row_key(columns) -%}
  {%- set parts = [] -%}
  {%- for column in columns -%}
    {%- do parts.append("coalesce(cast(" ~ column ~ " as " ~ dbt.type_string() ~ "), '')") -%}
  {%- endfor -%}
  {{ dbt.hash("concat_ws('-', " ~ parts | join(", ") ~ ")") }}
{%- endmacro %}

{% macro money(expression, scale=2) -%}
  {{ return(adapter.dispatch('money', 'bench')(expression, scale)) }}
{%- endmacro %}

{% macro default__money(expression, scale) -%}
  cast({{ expression }} as decimal(18, {{ scale }}))
{%- endmacro %}

{% macro by_channel(channel, amount) -%}
  {%- for name in var('channels') %}
    {{ money("case when " ~ channel ~ " = '" ~ name ~ "' then " ~ amount ~ " else 0 end") }}
      as {{ name | lower }}_amount{{ "," if not loop.last }}
  {%- endfor %}
{%- endmacro %}

{% macro describe_models() -%}
  {%- for node in graph.nodes.values() | selectattr('resource_type', 'eq', 'model') %}
    {% do log(node.name ~ ': ' ~ node.description) %}
  {%- endfor %}
{%- endmacro %}
`;

/** Writes a project with this many models and three data tests on each. It is the same each time. */
export function writeProject(directory, size, shape = 'layers', engineName = 'duckdb') {
  const files = {
    'dbt_project.yml': projectFile(engineName),
    'profiles.yml': profiles(DUCKDB),
    'macros/helpers.sql': MACROS,
    'seeds/events.csv': seed(),
  };
  const models = planModels(size).map((model) => ({
    ...model,
    sql: modelSql(model),
    properties: modelProperties(model),
    propertiesFile: `${model.folder}/models.yml`,
  }));
  const { snapshots = 0, sources = 0 } = SHAPES[shape](models, files) ?? {};
  for (const { file, sql } of models) files[file] = sql;
  const tested = models.filter(({ propertiesFile }) => propertiesFile);
  for (const { propertiesFile, properties } of tested) {
    files[propertiesFile] = (files[propertiesFile] ?? 'models:\n') + properties;
  }
  writeFiles(directory, files);
  return {
    editableFile: models[Math.floor(size / 2)].file,
    // The seed is a node too.
    nodes: 1 + size + 3 * tested.length + snapshots,
    tests: 3 * tested.length,
    snapshots,
    sources,
    ephemerals: models.filter(({ isEphemeral }) => isEphemeral).length,
  };
}

export function editModel({ directory, editableFile }) {
  appendFileSync(join(directory, editableFile), '-- edited\n');
}

function planModels(size) {
  const models = [];
  let previous = [];
  let share = 0;
  for (const layer of LAYERS) {
    share += layer.share;
    const count = Math.round(size * share) - models.length;
    const current = Array.from({ length: count }, (_, index) => {
      const name = `${layer.prefix}_${index}`;
      const folder = `models/${layer.name}/area_${Math.floor(index / MODELS_PER_FOLDER)}`;
      const parents = chooseParents(previous, index, count);
      return { name, index, folder, file: `${folder}/${name}.sql`, parents };
    });
    for (const model of current) models.push(model);
    if (count > 0) previous = current;
  }
  return models;
}

/** One to three parents: two neighbours, and one of the few hubs that many models share. */
function chooseParents(layer, index, count) {
  if (layer.length === 0) return [];
  const near = Math.floor((index * layer.length) / count);
  const hub = index % Math.ceil(Math.sqrt(layer.length));
  const chosen = [near, near + 1, hub].slice(0, 1 + (index % 3));
  return [...new Set(chosen.map((at) => layer[at % layer.length].name))];
}

function modelSql({ name, index, parents }) {
  const [first = 'events', ...others] = parents;
  const joins = others.map((other) => `left join {{ ref('${other}') }} as ${other} using (id)\n`);
  const amount = ['base', ...others].map((alias) => `coalesce(${alias}.amount, 0)`).join(' + ');
  return `{{ config(tags=['team_${index % 7}']) }}
{% set periods = ['week', 'month', 'year'] %}

with base as (
    select * from {{ ref('${first}') }} where id <> ${index}
)

select
    base.id,
    {{ row_key(['base.id', 'base.channel', "'${name}'"]) }} as row_key,
    base.channel,
    base.happened_on,
    {%- for period in periods %}
    {{ dbt.date_trunc(period, 'base.happened_on') }} as {{ period }}_start,
    {%- endfor %}
    {{ money('${amount}') }} as amount,
    {{ money('base.amount * ' ~ var('tax_rate'), scale=4) }} as tax,
    {{ by_channel('base.channel', 'base.amount') }}
from base
${joins.join('')}`;
}

function modelProperties({ name }) {
  return `  - name: ${name}
    description: Events as ${name} sees them, with their amounts by channel.
    columns:
      - name: id
        description: The event's number.
        data_tests: [unique, not_null]
      - name: channel
        description: Where the sale was made.
        data_tests:
          - accepted_values:
              arguments:
                values: [${CHANNELS.join(', ')}]
      - name: amount
        description: The amount before tax.
`;
}

function seed() {
  const rows = Array.from({ length: SEED_ROWS }, (_, id) => {
    const day = new Date(Date.UTC(2026, 0, 1 + id)).toISOString().slice(0, 10);
    return `${id},${CHANNELS[id % CHANNELS.length]},${day},${(id * 37) % 500}\n`;
  });
  return `id,channel,happened_on,amount\n${rows.join('')}`;
}
