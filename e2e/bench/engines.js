// The engines that a project of many models can be timed on.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { startFacade } from '../confluent/index.js';
import { startFlink } from '../flink/index.js';
import { writeFiles } from '../support/files.js';
import { startCluster } from './doris.js';
import { DATABASE, DUCKDB, profiles } from './project.js';

export const LAKE = {
  type: 'iceberg',
  schema: 'main',
  catalog: { type: 'hadoop', warehouse: 'lake' },
};

const inFiles =
  (output, ...files) =>
  ({ directory }) => ({
    output,
    stop: () =>
      files.forEach((file) => rmSync(join(directory, file), { recursive: true, force: true })),
  });

/** Each gives a profile's output, a way to remove it all, and perhaps the network that reaches it. */
export const ENGINES = {
  duckdb: inFiles(DUCKDB, DATABASE, `${DATABASE}.wal`),
  iceberg: inFiles(LAKE, 'lake'),
  doris: () => startCluster({}),
  async flink() {
    const flink = await startFlink();
    const output = { ...flink.profile, database: await flink.createDatabase() };
    return { output, network: [], stop: () => flink.stop() };
  },
  async confluent() {
    const flink = await startFlink();
    const cloud = await startFacade({ flink });
    return {
      output: cloud.profile,
      network: [],
      stop: () => cloud.stop().then(() => flink.stop()),
    };
  },
};

/** Puts the project on a new, empty engine. */
export async function restartEngine(project, start = ENGINES[project.engineName]) {
  await stopEngine(project);
  project.engine = await start(project);
  project.network = project.engine.network;
  writeFiles(project.directory, { 'profiles.yml': profiles(project.engine.output) });
}

export async function stopEngine(project) {
  await project.engine?.stop();
  project.engine = undefined;
}
