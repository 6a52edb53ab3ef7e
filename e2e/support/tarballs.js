import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './files.js';

export const QUIET_NPM = ['--prefer-offline', '--no-audit', '--no-fund', '--no-update-notifier'];

/** Builds and packs every public package into the folder, and gives the files. */
export function packInto(directory) {
  execFileSync(process.execPath, [join(ROOT, 'scripts', 'pack.js'), directory], { stdio: 'pipe' });
  return readdirSync(directory).map((file) => join(directory, file));
}
