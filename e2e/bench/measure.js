import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { neutralEnvironment } from '../support/process.js';
import { canWrap, PEER_ENVIRONMENT, WITHOUT_NETWORK } from '../support/python.js';

const ENVIRONMENT = {
  ...neutralEnvironment(),
  ...PEER_ENVIRONMENT,
  // Node would read these certificates at every start, and nothing here uses the network.
  NODE_EXTRA_CA_CERTS: undefined,
};

const GNU_TIME = ['time', '--format=%M'];

export const isolated = WITHOUT_NETWORK.length > 0;
const readsMemory = canWrap(GNU_TIME);

/** Runs a whole process with its output in a file. Gives its wall time and its peak memory. */
export async function measure(words, { directory, network = WITHOUT_NETWORK }, expectedStatus = 0) {
  const outputFile = join(directory, 'output.txt');
  const memoryFile = join(directory, 'memory.txt');
  const [command, ...args] = [
    ...network,
    ...(readsMemory ? [...GNU_TIME, `--output=${memoryFile}`] : []),
    ...words,
  ];
  const output = openSync(outputFile, 'w');
  const startedAt = performance.now();
  const child = spawn(command, args, {
    cwd: directory,
    env: ENVIRONMENT,
    stdio: ['ignore', output, output],
  });
  const [status] = await once(child, 'exit');
  const seconds = (performance.now() - startedAt) / 1000;
  closeSync(output);
  if (status !== expectedStatus) {
    const reason = readFileSync(outputFile, 'utf8').slice(-2000);
    throw new Error(`${words.join(' ')} failed:\n${reason}`);
  }
  const mebibytes = readsMemory ? Number(readFileSync(memoryFile, 'utf8')) / 1024 : undefined;
  return { seconds, mebibytes };
}
