import { HeadraceError, isHeadraceError, type Location, type Problem } from '@headrace/adapter';
import { type Frame, TemplateError } from '@headrace/jinja';
import { findWord } from './find-word.ts';

export type YamlPath = readonly (string | number)[];

/** A place whose line is worked out only if something turns out to be wrong there. */
export interface Site extends Location {
  readonly yamlPath?: YamlPath;
  /** Texts to look for from that place on, the likeliest first. */
  readonly near?: readonly string[];
}

/** A problem that may still lack its line. `locate` completes it. */
export interface Finding extends Problem, Site {
  /** The names whose definitions it rests on. It is dropped if those could not be read. */
  readonly restsOn?: readonly string[];
}

export function within(site: Site, ...keys: YamlPath): Site {
  return { file: site.file, yamlPath: site.yamlPath?.concat(keys) ?? keys };
}

export function fail(finding: Finding): never {
  throw new HeadraceError(finding);
}

/** What a thrown value says to the user. Our own bugs are thrown on. */
export function findingsOf(error: unknown, site: Site = {}): Finding[] {
  if (error instanceof TemplateError) return templateFindings(error, site);
  if (!isHeadraceError(error)) throw error;
  return error.problems.map((problem) => (problem.file ? problem : { ...site, ...problem }));
}

function templateFindings(error: TemplateError, site: Site): Finding[] {
  const frames = error.trace.filter((frame) => frame.file);
  // The user can mend their own call, but not the package that refused it.
  const blamed = frames.find((frame) => !frame.file?.includes('dbt_packages/'));
  const place = blamed ? { file: blamed.file, line: blamed.line, column: blamed.column } : site;
  const findings =
    error.cause === undefined ? [{ ...place, ...describe(error) }] : findingsOf(error.cause, place);
  const calls = frames.filter((frame) => frame !== blamed).slice(0, 6);
  return findings.map((finding) => ({
    ...finding,
    message: [finding.message, ...calls.map(describeFrame)].join('\n'),
  }));
}

function describe({ kind, message }: TemplateError): Problem {
  if (kind === 'syntax') {
    const hint = 'Check that each {{, {% and block opened here or above is closed.';
    return { code: 'template_syntax', message, hint };
  }
  if (kind === 'limit') {
    const hint = 'Look for a loop or a recursion that does not end, or do this work in SQL.';
    return { code: 'template_limit', message, hint };
  }
  const hint = /is undefined|has no attribute/.test(message)
    ? "Check the spelling. A package's macro needs its prefix, and the package must be installed."
    : 'Check the values that this expression receives.';
  return { code: 'template_error', message, hint };
}

function describeFrame({ file, line, macro }: Frame): string {
  return macro ? `  in macro ${macro} (${file}:${line})` : `  from ${file}:${line}`;
}

/** Gathers the problems of a whole pass, so that the user sees all of them at once. */
export class Findings {
  readonly #found: Finding[];
  readonly #warnings: Finding[] = [];
  readonly #unread: string[] = [];

  constructor(found: Finding[] = []) {
    this.#found = found;
  }

  get isEmpty(): boolean {
    return this.#found.length === 0;
  }

  /** Those that are no mere consequence of an error. */
  get warnings(): Finding[] {
    return this.#warnings.filter((warning) => !this.#isConsequence(warning));
  }

  add(finding: Finding): void {
    this.#found.push(finding);
  }

  warn(...findings: Finding[]): void {
    this.#warnings.push(...findings);
  }

  /**
   * Runs one piece of work. If it fails, the problem is kept and the pass goes on. `defines` gives
   * the text that the work was to read, whose names then cause no "not found" of their own.
   */
  attempt<T>(site: Site, work: () => T, defines?: () => string): T | undefined {
    try {
      return work();
    } catch (error) {
      this.#found.push(...findingsOf(error, site));
      if (defines) this.#unread.push(defines());
      return undefined;
    }
  }

  throwIfAny(): void {
    if (!this.isEmpty) throw this.toError();
  }

  toError(): HeadraceError {
    const causes = this.#found.filter((finding) => !this.#isConsequence(finding));
    return new HeadraceError(causes.length > 0 ? causes : this.#found);
  }

  #isConsequence({ restsOn }: Finding): boolean {
    if (!restsOn) return false;
    return this.#unread.some((text) => restsOn.every((name) => findWord(text, name, 0) >= 0));
  }
}
