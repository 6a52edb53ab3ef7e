import { isPlainMapping } from './mapping.ts';

/** Whether JSON gives the data back just as it is. A part that stands twice would come back as two. */
export function survivesJson(data: unknown, seen: Set<unknown> = new Set()): boolean {
  if (typeof data === 'number') return Number.isFinite(data) && !Object.is(data, -0);
  if (typeof data === 'string' || typeof data === 'boolean' || data === null) return true;
  if (seen.has(data) || !(Array.isArray(data) || isPlainMapping(data))) return false;
  seen.add(data);
  for (const part of Array.isArray(data) ? data : Object.values(data))
    if (typeof part !== 'string' && !survivesJson(part, seen)) return false;
  return true;
}
