import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/files.js';

const QUIET = ['--prefer-offline', '--no-audit', '--no-fund', '--no-update-notifier'];

/**
 * Installs every tarball into the folder, as a user would, so projects below it find the adapters.
 * Gives the words that start each interface.
 */
export function installHeadrace(folder) {
  const packed = join(folder, 'tarballs');
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, stdio: 'pipe' });
  run(process.execPath, join(ROOT, 'scripts', 'pack.js'), packed);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  const tarballs = readdirSync(packed).map((file) => join(packed, file));
  run('npm', 'install', '--prefix', folder, ...QUIET, ...tarballs);
  copyFileSync(join(import.meta.dirname, 'program.js'), join(folder, 'program.js'));
  return {
    cli: [process.execPath, join(folder, 'node_modules', 'headrace', 'bin', 'headrace.js')],
    api: [process.execPath, join(folder, 'program.js')],
  };
}
