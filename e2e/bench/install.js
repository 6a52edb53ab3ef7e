import { execFileSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packInto, QUIET_NPM } from '../support/tarballs.js';

/**
 * Installs every tarball into the folder, as a user would, so projects below it find the adapters.
 * Gives the words that start each interface.
 */
export function installHeadrace(folder) {
  const tarballs = packInto(join(folder, 'tarballs'));
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  const words = ['install', '--prefix', folder, ...QUIET_NPM, ...tarballs];
  execFileSync('npm', words, { cwd: folder, stdio: 'pipe' });
  copyFileSync(join(import.meta.dirname, 'program.js'), join(folder, 'program.js'));
  return {
    cli: [process.execPath, join(folder, 'node_modules', 'headrace', 'bin', 'headrace.js')],
    api: [process.execPath, join(folder, 'program.js')],
  };
}
