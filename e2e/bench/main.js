import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { installHeadrace } from './install.js';
import { isolated, measure } from './measure.js';
import { findPeer } from './peer.js';
import { readSettings, ROWS, SIZES } from './settings.js';
import { WORKS } from './works.js';

const REPEAT_SECONDS = 60;
const COLUMNS = [
  'Work       ',
  '    Size',
  'Headrace s',
  '  MiB',
  ' Peer s',
  '  MiB',
  ' Ratio',
  'Growth',
];

const settings = readSettings();
const scratch = mkdtempSync(join(tmpdir(), 'headrace-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const interfaces = installHeadrace(scratch);
const headrace = { words: interfaces[settings.via] };
/** The built projects that several works share, by shape and size. */
const shared = new Map();
const peers = new Map(
  settings.peerUpTo === 0
    ? []
    : settings.works.map((name) => [name, (WORKS[name].findPeer ?? findPeer)(headrace)]),
);
const notes = [];

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of new Set([...peers.values()].map((peer) => peer.name))) {
  console.log(`Peer: ${name}`);
}
console.log(`dbt runs ${isolated ? 'without' : 'with'} a network.`);
console.log('Size counts models, or rows for the works that take --rows.');
console.log("Ratio is the peer's time over ours. Growth is our time over that of the row above.\n");
printRow(COLUMNS);
printRow(COLUMNS.map((title) => '-'.repeat(title.length)));

for (const name of settings.works) {
  const work = WORKS[name];
  const peer = peers.get(name);
  const sizes = work.countsRows
    ? (settings.rows ?? work.rows ?? ROWS)
    : (settings.sizes ?? work.sizes ?? SIZES);
  let smaller;
  for (const size of sizes) {
    const ours = await time(headrace, work, size);
    const compared = peer && (work.countsRows || size <= (settings.peerUpTo ?? work.peerUpTo));
    const theirs = compared ? await time(peer, work, size) : undefined;
    const ratios = [ratio(theirs, ours), ratio(ours, smaller)];
    printRow([
      name.padEnd(COLUMNS[0].length),
      size,
      ...figures(ours),
      ...figures(theirs),
      ...ratios,
    ]);
    for (const [tool, run] of Object.entries({ Headrace: ours, 'the peer': theirs })) {
      if (run?.note) notes.push(`${name}, ${size}: ${tool} ${run.note}.`);
    }
    smaller = ours;
  }
}
for (const { project, work } of shared.values()) await work.finish(project);
if (notes.length > 0) console.log(`\n${notes.join('\n')}`);

/** The median run of one tool. */
async function time(tool, work, size) {
  const shape = work.shape ?? settings.shape;
  const key = `${shape} ${size}`;
  const known = work.isShared && tool === headrace ? shared.get(key)?.project : undefined;
  const project = known ?? {
    directory: mkdtempSync(join(scratch, 'project-')),
    size,
    shape,
    engineName: settings.engine,
    cli: interfaces.cli,
  };
  try {
    if (!known) await work.prepare(project, tool);
    const runs = [];
    for (let spent = 0; runs.length < settings.runs && spent < REPEAT_SECONDS;) {
      await work.before?.(project, tool);
      const command = tool.commandFor?.(project) ?? work.command;
      const run = await measure([...tool.words, ...command.split(' ')], project);
      runs.push({ ...run, note: await work.after?.(project) });
      spent += runs.at(-1).seconds;
    }
    const { done, expected } = await work.tally(project);
    if (String(done) !== String(expected)) {
      throw new Error(`After ${work.command}, the count is ${done} and should be ${expected}.`);
    }
    if (work.isShared && tool === headrace) shared.set(key, { project, work });
    return runs.sort((a, b) => a.seconds - b.seconds)[Math.floor((runs.length - 1) / 2)];
  } finally {
    if (shared.get(key)?.project !== project) {
      await work.finish?.(project);
      rmSync(project.directory, { recursive: true, force: true });
    }
  }
}

function figures(run) {
  return [run?.seconds.toFixed(2), run?.mebibytes?.toFixed(0)];
}

function ratio(run, base) {
  return run && base && `${(run.seconds / base.seconds).toFixed(1)}x`;
}

function printRow(cells) {
  const padded = cells.map((cell, index) => String(cell ?? '').padStart(COLUMNS[index].length));
  console.log(`| ${padded.join(' | ')} |`);
}
