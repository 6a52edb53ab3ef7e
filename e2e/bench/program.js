// Does through the Node API what the CLI would do with the same words.
import { parseArgs } from 'node:util';
import duckdb from '@headrace/adapter-duckdb';
import * as core from '@headrace/core';

const FUNCTIONS = {
  ...core,
  docs: core.generateDocs,
  ls: core.list,
  'run-operation': core.runOperation,
  source: core.sourceFreshness,
};
const TEXTS = ['from', 'inline', 'into', 'output', 'state', 'target'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...Object.fromEntries(TEXTS.map((name) => [name, { type: 'string' }])),
    select: { type: 'string', multiple: true },
    downstream: { type: 'boolean' },
  },
});
const [command, operand] = positionals;
const outcome = await FUNCTIONS[command]({
  ...values,
  of: operand,
  macro: operand,
  adapters: [duckdb],
  adapterPackages: { confluent: '@headrace/adapter-flink' },
  onEvent: (event) => command === 'show' && console.log(event),
});
if (['lineage', 'ls', 'plan', 'prune'].includes(command)) console.log(JSON.stringify(outcome));
if (outcome.success === false) process.exitCode = 1;
