import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, isAbsolute, join, resolve } from 'node:path';

/** Marks a file by its format, where other prefixes name a server or a service. */
const FILE_PREFIX = /^(?:(?:ducklake|duckdb|sqlite):)*/;
const NOT_RELATIVE = /^(?:$|~|:memory:|\w{2,}:)/;

/** DuckDB starts a relative path at the process's folder, which need not be the working directory. */
export function isElsewhere(workingDirectory: string): boolean {
  return resolve(workingDirectory) !== process.cwd();
}

export function withHome(path: string): string {
  return path.replace(/^~(?=[/\\])/, () => homedir());
}

/** Where opening this database would create a file, one of the same name in a folder from `aside`. */
export function unlessMissing(location: string, aside: () => string): string {
  const prefix = FILE_PREFIX.exec(location)![0];
  const path = withHome(location.slice(prefix.length));
  if (NOT_RELATIVE.test(path) || existsSync(path)) return location;
  return prefix + join(aside(), basename(path));
}

/** A path that DuckDB will read as this one would be read from the working directory. */
export function anchored(location: string, workingDirectory: string): string {
  const prefix = FILE_PREFIX.exec(location)![0];
  const path = location.slice(prefix.length);
  const isKept = !isElsewhere(workingDirectory) || isAbsolute(path) || NOT_RELATIVE.test(path);
  return isKept ? location : prefix + resolve(workingDirectory, path);
}
