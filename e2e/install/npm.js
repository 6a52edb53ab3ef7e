import { join } from 'node:path';
import { expect } from 'vitest';
import { mustRun } from '../support/index.js';
import { QUIET_NPM } from '../support/tarballs.js';

// What `npm test` tells its scripts about this workspace must not reach an install elsewhere.
const OUTSIDE = {
  npm_config_local_prefix: undefined,
  npm_config_user_agent: undefined,
};

function npm(folder, ...args) {
  return mustRun('npm', [...args, ...QUIET_NPM], { cwd: folder.directory, env: OUTSIDE });
}

/** Installs into the folder, as a dependency. Gives the path of the `headrace` command. */
export async function installLocally(folder, ...args) {
  folder.write({ 'package.json': '{ "private": true }' });
  await npm(folder, 'install', ...args);
  return folder.path('node_modules', '.bin', 'headrace');
}

/** Installs globally, under a prefix inside the folder. Gives the path of the command. */
export async function installGlobally(folder, ...args) {
  await npm(folder, 'install', '--global', '--prefix', folder.path('global'), ...args);
  return folder.path('global', 'bin', 'headrace');
}

export async function expectToBuildAProject(folder, headrace) {
  await mustRun(headrace, ['init', 'shop'], { cwd: folder.directory, env: OUTSIDE });
  await mustRun(headrace, ['build'], { cwd: folder.path('shop'), env: OUTSIDE });
  const rows = await folder.query(
    'select sum(revenue_cents)::integer as cents from daily_sales',
    join('shop', 'shop.duckdb'),
  );
  expect(rows).toEqual([{ cents: 16050 }]);

  await mustRun(headrace, ['docs', 'generate'], { cwd: folder.path('shop'), env: OUTSIDE });
  expect(folder.read('shop/target/index.html')).toContain('"isUnchanged":true');
}
