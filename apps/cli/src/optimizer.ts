// V8's optimizing compilers are set for programs that run much longer than a command does.
import { setFlagsFromString } from 'node:v8';

const FLAGS = {
  // Many small functions get warm, and without inlining they are optimized in time to matter.
  parse: '--interrupt-budget=300000 --no-turbo-inlining',
  // The compiler would take a core from an embedded engine. Loops over rows still get there at once.
  run: '--interrupt-budget=2000000 --turbo-inlining',
};

const NODE_VERSION = Number.parseInt(process.versions.node);

/** Later versions of Node have a quick optimizing compiler, and need no tuning. */
export function tuneOptimizer(phase: keyof typeof FLAGS): void {
  if (NODE_VERSION === 20) setFlagsFromString(FLAGS[phase]);
}

/**
 * Optimizing the SQL parser takes a second and 200 MB, gains nothing even on 20,000 queries, and
 * the process cannot end before it is done. Newer versions than these may lack the flags.
 */
export function leaveWebAssemblyUnoptimized(): void {
  if (NODE_VERSION <= 24) setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
}
