import { HeadraceError } from '@headrace/adapter';
import * as z from 'zod';
import { didYouMean, suggestOneOf } from '../suggest.ts';
import { type Finding, type Site, within, type YamlPath } from './finding.ts';

/** Compiling a schema makes it several times faster, and costs more than a small project gains. */
const USES_BEFORE_COMPILING = 100;
const inUse = new WeakMap<z.ZodType, { uses: number; schema: z.ZodType }>();

export function safeParse<T>(schema: z.ZodType<T>, data: unknown): z.ZodSafeParseResult<T> {
  let state = inUse.get(schema);
  if (!state) inUse.set(schema, (state = { uses: 0, schema }));
  if (++state.uses === USES_BEFORE_COMPILING) state.schema = z.compile(schema);
  return (state.schema as z.ZodType<T>).safeParse(data);
}

/** Checks data against a schema, and throws every issue with its place in the file. */
export function validate<T>(schema: z.ZodType<T>, data: unknown, site: Site, code: string): T {
  const result = safeParse(schema, data);
  if (result.success) return result.data;
  throw new HeadraceError(result.error.issues.map((issue) => describe(issue, data, site, code)));
}

/** Warnings for keys that would be ignored, and that look like slips for known ones. */
export function misspeltKeys(data: object, known: ReadonlySet<string>, site: Site): Finding[] {
  const findings: Finding[] = [];
  for (const key in data) {
    const hint = known.has(key) ? undefined : didYouMean(key, known);
    if (hint === undefined) continue;
    const message = `'${key}' means nothing here, and is ignored.`;
    findings.push({ ...within(site, key), code: 'unknown_key', message, hint });
  }
  return findings;
}

function describe(issue: z.core.$ZodIssue, data: unknown, site: Site, code: string): Finding {
  const path = issue.path as YamlPath;
  const key = [...(site.yamlPath ?? []), ...path].findLast((part) => typeof part === 'string');
  const value = path.reduce((parent, part) => (parent as Record<string, unknown>)?.[part], data);
  const place = site.yamlPath ? within(site, ...path) : { ...site, near: key ? [key] : [] };
  if (value === undefined && /expected/.test(issue.message)) {
    return { ...place, code, message: `'${key}' is missing.`, hint: `Add '${key}:' here.` };
  }
  const ownHint = issue.code === 'custom' ? (issue.params?.hint as string | undefined) : undefined;
  const reason = issue.message.replace(/^Invalid (?:input|option): /, '').replace(/\.$/, '');
  return {
    ...place,
    code,
    message: `${key === undefined ? 'This' : `'${key}'`} is not valid: ${reason}.`,
    hint:
      issue.code === 'invalid_value' && typeof value === 'string'
        ? suggestOneOf(value, issue.values.map(String))
        : (ownHint ??
          `Correct the value${key === undefined ? '' : ` of '${key}'`}, and check its indentation.`),
  };
}
