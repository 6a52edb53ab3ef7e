// What a command has left behind, to show that it did all its work.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const read = ({ directory }, ...path) => readFileSync(join(directory, ...path), 'utf8');

export const artifact = (project, name) => JSON.parse(read(project, 'target', name));

export const parsedNodes = (project) =>
  Object.keys(artifact(project, 'manifest.json').nodes).length;

/** An ephemeral model need not have a result, and the project's hooks do not count. */
export function results(project) {
  const { nodes } = artifact(project, 'manifest.json');
  const all = artifact(project, 'run_results.json').results.map(({ unique_id: id }) => nodes[id]);
  return all.filter(
    (node) => node?.config.materialized !== 'ephemeral' && node?.resource_type !== 'operation',
  ).length;
}

export const printed = (project) => read(project, 'output.txt');

export const printedModels = (project) =>
  new Set(printed(project).match(/\b(?:stg|int|fct|rpt)_\d+\b/g)).size;
