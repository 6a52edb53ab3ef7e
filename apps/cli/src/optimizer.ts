// Node 20 has no quick optimizing compiler, and its thorough one seldom repays its work before a
// command ends. Later versions have one, and need no tuning.
import { setFlagsFromString } from 'node:v8';

const FLAGS = {
  // Many small functions get warm, and without inlining they are optimized in time to matter.
  parse: '--interrupt-budget=300000 --no-turbo-inlining',
  // The compiler would take a core from an embedded engine. Loops over rows still get there at once.
  run: '--interrupt-budget=2000000 --turbo-inlining',
};

export function tuneOptimizer(phase: keyof typeof FLAGS): void {
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString(FLAGS[phase]);
}
