// Projects that are large in one direction each. A shape changes the plan of the layered project.

const SOURCES_PER_MODEL = 5;
const TABLES_PER_SOURCE = 100;
const MACROS_PER_FILE = 10;
const WIDE_COLUMNS = 500;
const MODELS_PER_TABLE = 10;

const range = (length, make) => Array.from({ length }, (_, index) => make(index));
const select = (parent, config = '') => `${config}select * from {{ ref('${parent}') }}\n`;
const as = (materialized) => `{{ config(materialized='${materialized}') }}\n`;

function append(files, file, head, text) {
  files[file] = (files[file] ?? head) + text;
}

/** Each model reads the one before it, and the last is a table. */
function chain(models, materialize) {
  for (const [at, model] of models.entries()) {
    const materialized = at === models.length - 1 ? 'table' : materialize(at);
    model.sql = select(models[at - 1]?.name ?? 'events', as(materialized));
    model.isEphemeral = materialized === 'ephemeral';
  }
}

/**
 * Each takes the planned models, which it may change, and the files, to which it may add. It
 * counts the sources or snapshots that it adds.
 */
export const SHAPES = {
  layers() {},

  'yaml-each'(models) {
    for (const model of models) model.propertiesFile = `${model.folder}/${model.name}.yml`;
  },

  'yaml-one'(models) {
    for (const model of models) model.propertiesFile = 'models/models.yml';
  },

  /** Five source tables for each model, which reads one of them. All are the seed. */
  sources(models, files) {
    const sourceOf = (table) => `raw_${Math.floor(table / TABLES_PER_SOURCE)}`;
    for (let table = 0; table < models.length * SOURCES_PER_MODEL; table += 1) {
      append(
        files,
        `models/sources/${sourceOf(table)}.yml`,
        `sources:\n  - name: ${sourceOf(table)}
    schema: "{{ target.schema }}"
    config:
      loaded_at_field: happened_on
      freshness: {warn_after: {count: 1, period: day}}
    tables:\n`,
        `      - name: table_${table}
        identifier: events
        description: Events as they arrive.
        columns:
          - name: id
            description: The event's number.\n`,
      );
    }
    for (const [at, model] of models.entries()) {
      const table = at * SOURCES_PER_MODEL;
      model.sql += `where base.id in (select id from {{ source('${sourceOf(table)}', 'table_${table}') }})\n`;
    }
    return { sources: models.length * SOURCES_PER_MODEL };
  },

  /** Every model is incremental, and has a snapshot. */
  history(models, files) {
    for (const model of models) {
      model.sql = `{{ config(materialized='incremental', unique_key='id') }}\n${model.sql}`;
      files[`snapshots/${model.name}_history.yml`] = `snapshots:
  - name: ${model.name}_history
    relation: ref('${model.name}')
    config: {unique_key: id, strategy: check, check_cols: all}\n`;
    }
    return { snapshots: models.length };
  },

  /** Every model has a hook that writes, and stores its descriptions. */
  hooks(models, files) {
    const note = "insert into {{ this.schema }}.built values ('{{ this.name }}')";
    const config = `post_hook="${note}", persist_docs={'relation': true, 'columns': true}`;
    for (const model of models) model.sql = `{{ config(${config}) }}\n${model.sql}`;
    files['dbt_project.yml'] +=
      'on-run-start: create table if not exists {{ target.schema }}.built (name text)\n';
  },

  /** Every model asks the engine and the graph about its parent. */
  introspective(models) {
    for (const model of models) {
      const parent = `ref('${model.parents[0] ?? 'events'}')`;
      model.sql += `{% if execute %}
-- {{ load_relation(${parent}).type }} {{ adapter.get_columns_in_relation(${parent}) | length }}
-- {{ run_query('select count(*) from ' ~ ${parent})[0][0] }} {{ graph.nodes[model.unique_id].path }}
{% endif %}\n`;
    }
  },

  /** A schema for each folder of ten models. */
  schemas(models) {
    for (const model of models) {
      const schema = model.folder.split('/').slice(1).join('_');
      model.sql = `{{ config(schema='${schema}') }}\n${model.sql}`;
    }
  },

  /** A macro for each model. They call each other as a tree. */
  macros(models, files) {
    for (const [at, model] of models.entries()) {
      const inner = at === 0 ? 'column' : `rule_${Math.floor((at - 1) / 2)}(column)`;
      append(
        files,
        `macros/rules_${Math.floor(at / MACROS_PER_FILE)}.sql`,
        '',
        `{% macro rule_${at}(column, step=${at}) -%}
  ({{ ${inner} }}{% if step %} + {{ step }}{% endif %})
{%- endmacro %}\n\n`,
      );
      model.sql += `where {{ rule_${at}('base.id') }} >= 0\n`;
    }
  },

  /** Views and ephemeral models by turns, with a table for each ten. */
  chain: (models) =>
    chain(models, (at) => (at % MODELS_PER_TABLE === 0 ? 'table' : ['view', 'ephemeral'][at % 2])),

  /** One query of as many CTEs as there are models. Only its table is tested. */
  ephemeral(models) {
    chain(models, () => 'ephemeral');
    for (const model of models.slice(0, -1)) model.propertiesFile = undefined;
  },

  /** The first model feeds all the others, and the last reads them all. */
  fan(models) {
    const [first, ...others] = models;
    first.sql = select('events', as('table'));
    for (const model of others) model.sql = select(first.name);
    const last = others.pop();
    if (others.length === 0) return;
    const reads = others.map(({ name }) => `-- depends_on: {{ ref('${name}') }}\n`);
    last.sql = reads.join('') + last.sql;
  },

  /** Each model lists 500 columns in its SQL and describes them in its YAML. */
  wide(models) {
    const names = range(WIDE_COLUMNS - 3, (index) => `measure_${index}`);
    const described = names.map((name) => `      - name: ${name}\n        description: A sum.\n`);
    for (const model of models) {
      const [parent] = model.parents;
      const columns = names.map((name, at) => `${parent ? name : 'amount'} + ${at} as ${name}`);
      model.sql = `select\n    ${['id', 'channel', 'amount', ...columns].join(',\n    ')}
from {{ ref('${parent ?? 'events'}') }}\n`;
      model.properties += described.join('');
    }
  },
};
