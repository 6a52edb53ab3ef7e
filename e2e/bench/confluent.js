import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { startFacade } from '../confluent/index.js';
import { startFlink } from '../flink/index.js';
import {
  CONFLUENT_PEER,
  confluentPeerExecutable,
  sharedAccess,
} from '../support/confluent-peer.js';
import { writeFiles } from '../support/files.js';
import { artifact } from './artifacts.js';
import { measure } from './measure.js';

const LATENCY_MS = 20;
const RAW = [
  'CREATE TABLE raw_orders (id BIGINT, status STRING, amount INT)',
  "INSERT INTO raw_orders VALUES (1, 'open', 5), (2, 'paid', 7)",
];
const COLUMNS = Object.entries({ id: 'bigint', status: 'string', amount: 'int' }).map(
  ([name, type]) => ({ name, data_type: type }),
);
const RELATIONS = 'SELECT TABLE_NAME FROM INFORMATION_SCHEMA.`TABLES`';

const copyOf = (input) => `SELECT id, status, amount FROM ${input} WHERE amount > 0`;
const RAW_ORDERS = "{{ source('raw', 'raw_orders') }}";

/** Models come in groups of five. `ref(n)` is another of the same group. */
const GROUP = Object.entries({
  "'view'": () => copyOf(RAW_ORDERS),
  "'streaming_table'": (ref) => copyOf(ref(0)),
  "'materialized_table'": (ref) =>
    `SELECT status, SUM(amount) AS total FROM ${ref(1)} GROUP BY status`,
  "'table'": (ref) => copyOf(ref(0)),
  "'streaming_source', connector='faker'": () => '`id` BIGINT, `name` STRING',
});

function projectFiles(size, schema) {
  const files = { 'dbt_project.yml': 'name: bench\nprofile: bench\n' };
  const models = [];
  for (let index = 0; index < size; index += 1) {
    const place = index % GROUP.length;
    const [config, body] = GROUP[place];
    const sql = body((other) => `{{ ref('m${index - place + other}') }}`);
    files[`models/m${index}.sql`] = `{{ config(materialized=${config}) }}\n${sql}\n`;
    if (config === "'streaming_table'") models.push({ name: `m${index}`, columns: COLUMNS });
  }
  const sources = [{ name: 'raw', schema, tables: [{ name: 'raw_orders' }] }];
  return { ...files, 'models/schema.yml': JSON.stringify({ models, sources }) };
}

async function openCloud(project) {
  const cloud = await startFacade({ flink: project.flink });
  for (const sql of RAW) await cloud.query(sql);
  const { files, network } = await sharedAccess(cloud, 'bench');
  writeFiles(project.directory, { ...projectFiles(project.size, cloud.profile.dbname), ...files });
  cloud.faults.latencyMs = LATENCY_MS;
  Object.assign(project, { cloud, network: network.words, closeNetwork: network.close });
}

async function closeCloud(project) {
  project.closeNetwork?.();
  await project.cloud?.stop();
  project.cloud = undefined;
}

/** `run` on the facade: of new models or, if `isRerun`, of those that the same tool has deployed. */
export const onConfluent = ({ isRerun }) => ({
  command: 'run',
  sizes: [20],
  peerUpTo: 20,
  findPeer: () => ({ name: CONFLUENT_PEER, words: [confluentPeerExecutable()] }),
  async prepare(project, tool) {
    project.flink = await startFlink();
    // This deploy also warms Flink's JVM, which is several times slower at first.
    await openCloud(project);
    await measure([...tool.words, 'run'], project);
  },
  async before(project) {
    if (!isRerun) {
      await closeCloud(project);
      rmSync(join(project.directory, 'target'), { recursive: true, force: true });
      await openCloud(project);
    }
    project.cloud.log.length = 0;
    project.cloud.requests.length = 0;
  },
  after: ({ cloud }) =>
    `sent ${cloud.log.length} statements in ${cloud.requests.length} requests of ${LATENCY_MS} ms`,
  async tally(project) {
    const { cloud, size } = project;
    const { results } = artifact(project, 'run_results.json');
    const relations = await cloud.query(RELATIONS);
    const jobs = cloud.statements().filter(({ status }) => status.phase === 'RUNNING');
    return {
      done: [results.length, relations.length - 1, jobs.length],
      expected: [size, size, Math.ceil((size - 1) / GROUP.length)],
    };
  },
  async finish(project) {
    await closeCloud(project);
    await project.flink?.stop();
  },
});
