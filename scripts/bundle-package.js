// Joins the modules of the package in the current folder into a few files, which Node loads much
// sooner than hundreds. Its dependencies stay apart.
import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: Object.values(exports).flatMap((entry) => entry['headrace-source'] ?? []),
  outbase: 'src',
  outdir: 'dist',
  bundle: true,
  packages: 'external',
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  logLevel: 'warning',
});
