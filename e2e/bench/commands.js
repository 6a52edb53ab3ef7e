// Every other command, on a project that has been built. They show how time grows with its size.
import { appendFileSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { artifact, printedModels, results } from './artifacts.js';
import { restartEngine, stopEngine } from './engines.js';
import { measure } from './measure.js';
import { editModel, writeProject } from './project.js';

async function prepare(project) {
  const { directory, size, shape, engineName } = project;
  Object.assign(project, writeProject(directory, size, shape, engineName));
  await restartEngine(project);
  for (const command of ['seed', 'run']) await measure([...project.cli, command], project);
  cpSync(join(directory, 'target', 'manifest.json'), join(directory, 'state', 'manifest.json'));
}

/** Works with one `prepare` share their project, so it is built once. */
function onBuilt(command, count, expected, more) {
  return {
    command,
    sizes: [5, 2000],
    peerUpTo: 0,
    isShared: true,
    prepare,
    tally: (project) => ({ done: count(project), expected: expected(project) }),
    finish: stopEngine,
    ...more,
  };
}

const relations = ({ size, ephemerals }) => size - ephemerals;
const catalogued = (project) => Object.keys(artifact(project, 'catalog.json').nodes).length;
const measured = (project) => artifact(project, 'sources.json').results.length;

/** The seed fails, so everything is left to do. */
async function failBuild(project) {
  const seed = join(project.directory, 'seeds', 'events.csv');
  cpSync(seed, `${seed}.whole`);
  appendFileSync(seed, '"');
  await measure([...project.cli, 'build'], project, 1);
  cpSync(`${seed}.whole`, seed);
}

/** Each tool starts from its own parse cache. */
async function parseAnew(project, tool) {
  rmSync(join(project.directory, 'target'), { recursive: true });
  await measure([...tool.words, 'parse'], project);
}

export const COMMANDS = {
  rerun: onBuilt('run', results, relations),
  test: onBuilt('test', results, ({ tests }) => tests),
  retry: onBuilt('retry', results, ({ nodes, ephemerals }) => nodes - ephemerals, {
    before: failBuild,
  }),
  snapshots: onBuilt('snapshot', results, ({ snapshots }) => snapshots, { shape: 'history' }),
  freshness: onBuilt('source freshness', measured, ({ sources }) => sources, { shape: 'sources' }),
  show: onBuilt('show --select stg_0', results, () => 1),
  operation: onBuilt('run-operation describe_models', results, () => 1),
  plan: onBuilt('plan', printedModels, relations),
  prune: onBuilt('prune', printedModels, () => 0),
  lineage: onBuilt('lineage events.amount --downstream', printedModels, ({ size }) => size),
  docs: onBuilt('docs generate', catalogued, (project) => 1 + relations(project), {
    peerUpTo: 2000,
    before: parseAnew,
  }),
  clone: onBuilt(
    'clone --state state --target other',
    results,
    (project) => 1 + relations(project),
  ),
  modified: onBuilt(
    'ls --select state:modified,resource_type:model --state state',
    printedModels,
    () => 1,
    {
      before: editModel,
    },
  ),
};
