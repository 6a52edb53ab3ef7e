import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parsedNodes, results } from './artifacts.js';
import { COMMANDS } from './commands.js';
import { onConfluent } from './confluent.js';
import { findDorisPeer, startCluster } from './doris.js';
import { restartEngine, stopEngine } from './engines.js';
import { lakeAppend, lakeMerge } from './iceberg.js';
import { copy, loadOf, seed } from './loads.js';
import { measure } from './measure.js';
import { editModel, writeProject } from './project.js';
import { secondRun } from './tables.js';

const DORIS_LATENCY_MS = 20;

function clean({ directory }) {
  for (const name of ['target', 'logs'])
    rmSync(join(directory, name), { recursive: true, force: true });
}

/** A work on a project of many models. A `warm` one follows an untimed parse. */
function overModels({ warm, countNodes, ...work }) {
  return {
    ...work,
    async prepare(project, tool) {
      const { directory, size, shape, engineName } = project;
      Object.assign(project, writeProject(directory, size, shape, engineName));
      await restartEngine(project);
      if (warm) await measure([...tool.words, 'parse'], project);
    },
    tally: (project) => ({ done: countNodes(project), expected: project.nodes }),
    finish: stopEngine,
  };
}

const parsing = { command: 'parse', countNodes: parsedNodes, peerUpTo: 2000 };
const running = { countNodes: (project) => results(project) + project.ephemerals };

const build = overModels({
  ...running,
  command: 'build',
  peerUpTo: 200,
  async before(project) {
    clean(project);
    await restartEngine(project);
  },
});

/** The same on the stand-in, with a delay on every round trip. */
const slowDoris = {
  ...build,
  sizes: [200],
  findPeer: findDorisPeer,
  async before(project) {
    clean(project);
    await restartEngine(project, () => startCluster({ latencyMs: DORIS_LATENCY_MS }));
  },
  after({ engine }) {
    const { log } = engine.doris;
    const statements = log.reduce((sum, entry) => sum + (entry.statements ?? 1), 0);
    return `sent ${statements} statements in ${log.length} requests of ${DORIS_LATENCY_MS} ms`;
  },
};

/**
 * `prepare` writes the project, `before` precedes each timed run, and `tally` shows that a tool
 * did all the work. Above `peerUpTo` models, dbt-core takes too long to run by default.
 * A work may have its own `findPeer` and default `sizes` or `rows`; `after` follows each timed run.
 * `finish` ends what `prepare` started.
 * A peer that is not a dbt has `commandFor` in place of the work's `command`.
 */
export const WORKS = {
  parse: overModels({ ...parsing, before: clean }),
  reparse: overModels({ ...parsing, warm: true, before: editModel }),
  ls: overModels({ ...parsing, command: 'ls', warm: true }),
  compile: overModels({ ...running, command: 'compile', warm: true, peerUpTo: 2000 }),
  build,
  ...COMMANDS,
  doris: slowDoris,
  deploy: onConfluent({ isRerun: false }),
  redeploy: onConfluent({ isRerun: true }),
  incremental: secondRun({ command: 'run', table: 'orders', newRows: 1 }),
  snapshot: secondRun({ command: 'snapshot', table: 'history', newRows: 2 }),
  csv: loadOf('orders.csv'),
  parquet: loadOf('orders.parquet'),
  copy,
  seed,
  'lake-append': lakeAppend,
  'lake-merge': lakeMerge,
};
