import type { ConfigTrees } from '../config/trees.ts';
import type { Findings } from '../problems/finding.ts';
import type { Project } from '../project/project.ts';
import type { Descriptions } from './docs.ts';
import type { Renderings } from './renderings.ts';

/** What the parts of one parse share. */
export interface Pass {
  readonly project: Project;
  readonly findings: Findings;
  readonly configs: ConfigTrees;
  readonly descriptions: Descriptions;
  readonly renderings: Renderings;
  /** The time of the parse in seconds, as the manifest has it. */
  readonly createdAt: number;
}

/** The package, the folders of `path`, and then the given names. */
export function fqnOf(packageName: string, path: string, ...names: string[]): string[] {
  return [packageName].concat(path.split('/').slice(0, -1), names);
}

export function stemOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
}
