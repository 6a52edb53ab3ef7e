import {
  build,
  clone,
  plan,
  run,
  runOperation,
  seed,
  snapshot,
  sourceFreshness,
  test,
} from '@headrace/core';
import { plansAsJson, plansAsText } from '../output/plan.ts';
import { type Command, RESOURCE_TYPES, running, SELECTION } from './command.ts';

const MODEL_RUN = ['fullRefresh', 'empty', 'sample', 'eventTimeStart', 'eventTimeEnd'] as const;
const BUILD_FLAGS = [
  ...SELECTION,
  ...RESOURCE_TYPES,
  ...MODEL_RUN,
  'show',
  'storeFailures',
  'exportSavedQueries',
] as const;

export const BUILD: Command = {
  name: 'build',
  summary: 'run loads, seeds, snapshots, models and tests, in the order of the graph',
  flags: BUILD_FLAGS,
  listsNodes: true,
  perform: running(build),
};

export const PLAN: Command = {
  name: 'plan',
  summary: 'show what build would do, and change nothing',
  flags: [...BUILD_FLAGS, 'sql', 'output'],
  dataOnly: true,
  async perform({ options, reporter }) {
    const outcome = await plan(options);
    const { plans } = outcome;
    const withSql = options.sql ?? false;
    reporter.outcome(outcome);
    if (options.output === 'json') reporter.data(plansAsJson(plans, withSql));
    else reporter.data(plansAsText(plans, withSql));
    return outcome.success;
  },
};

export const RUN: Command = {
  name: 'run',
  summary: 'build models',
  flags: [...SELECTION, ...MODEL_RUN],
  listsNodes: true,
  perform: running(run),
};

export const TEST: Command = {
  name: 'test',
  summary: 'run data tests and unit tests',
  flags: [...SELECTION, ...RESOURCE_TYPES, 'storeFailures'],
  listsNodes: true,
  perform: running(test),
};

export const SEED: Command = {
  name: 'seed',
  summary: "load the project's CSV files into tables",
  flags: [...SELECTION, 'fullRefresh', 'show', 'empty'],
  listsNodes: true,
  perform: running(seed),
};

export const SNAPSHOT: Command = {
  name: 'snapshot',
  summary: 'record how rows have changed',
  flags: [...SELECTION, 'empty'],
  listsNodes: true,
  perform: running(snapshot),
};

export const CLONE: Command = {
  name: 'clone',
  summary: 'copy the selected relations from where --state has them',
  flags: [...SELECTION, ...RESOURCE_TYPES, 'fullRefresh'],
  listsNodes: true,
  perform: running(clone),
};

export const FRESHNESS: Command = {
  group: { name: 'source', summary: 'check sources' },
  name: 'freshness',
  aliases: ['snapshot-freshness'],
  summary: 'check how old the newest rows of the sources are',
  flags: [...SELECTION, 'freshnessOutput'],
  listsNodes: true,
  perform: running((options) => sourceFreshness({ ...options, output: options.freshnessOutput })),
};

export const RUN_OPERATION: Command = {
  name: 'run-operation',
  summary: 'call a macro',
  operand: { name: 'macro', help: "the macro's name, or package.name" },
  flags: ['args'],
  perform: running((options, macro) => runOperation({ ...options, macro })),
};
