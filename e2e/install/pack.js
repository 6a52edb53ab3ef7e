import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packInto } from '../support/tarballs.js';

/** Builds and packs every public package, once for all the tests of this folder. */
export default function pack(project) {
  const directory = mkdtempSync(join(tmpdir(), 'headrace-packed-'));
  project.provide('tarballs', packInto(directory));
  return () => rmSync(directory, { recursive: true, force: true });
}
