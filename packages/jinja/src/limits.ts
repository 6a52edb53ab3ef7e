// The limits of docs/limits.md that apply to templates.
import { TemplateError } from './errors.ts';

export const MAX_CALL_DEPTH = 400;
export const MAX_NESTING = 200;
export const MAX_RANGE_LENGTH = 100_000;
export const MAX_INTEGER_BITS = 100_000;
export const MAX_KEYS = 2_000_000;
const MAX_LENGTH = 10_000_000;
const MAX_TEXT_LENGTH = 50_000_000;
const BASE_STEPS = 10_000_000;
const STEPS_PER_PAIR = 10;
const MOST_PAIRED_ITEMS = 20_000;
const PASSES_PER_FLATTENING = 2 ** 17;

export function exceed(message: string): never {
  throw new TemplateError(message, { kind: 'limit' });
}

/** Guards the operations with which a short template can ask for a huge list, or huge padding. */
export function checkLength(length: number): number {
  if (length > MAX_LENGTH) exceed(`the result would be longer than the limit of ${MAX_LENGTH}`);
  return length;
}

/** Escaping multiplies a text's length, and V8 holds an object for each escape meanwhile. */
export function escapable(text: string): string {
  if (text.length > MAX_LENGTH) exceed(`text to escape may have at most ${MAX_LENGTH} characters`);
  return text;
}

function checkTextLength(length: number): void {
  if (length > MAX_TEXT_LENGTH)
    exceed(`the text would be longer than the limit of ${MAX_TEXT_LENGTH} characters`);
}

export function checkText(text: string): string {
  checkTextLength(text.length);
  return text;
}

/** `items.map(write).join(separator)`, given up as soon as it is too long. */
export function joinText<T>(
  items: Iterable<T>,
  write: (item: T) => string,
  separator: string,
): string {
  const parts: string[] = [];
  let length = -separator.length;
  for (const item of items) {
    const part = write(item);
    checkTextLength((length += part.length + separator.length));
    parts.push(part);
  }
  return parts.join(separator);
}

/** The work that one evaluation has done, with all that it calls. */
export class Meter {
  steps = 0;
  limit = BASE_STEPS;
}

let running: Meter | undefined;

/** Charges what `work` does to the meter. By default, work that is under way keeps its own. */
export function metered<T>(work: () => T, meter: Meter = running ?? new Meter()): T {
  const outer = running;
  running = meter;
  try {
    return work();
  } finally {
    running = outer;
  }
}

/** Counts a loop's pass, a macro's call, an item drawn, or a collection that is walked. */
export function countStep(): void {
  if (running && ++running.steps > running.limit)
    exceed(`the template takes more than the limit of ${running.limit} steps`);
}

/**
 * Lets the work under way compare each of the host's items with every other. Only the largest
 * such allowance counts, so that a runaway loop cannot earn more at each pass.
 */
export function allowStepsOver(itemCount: number): void {
  const limit = BASE_STEPS + STEPS_PER_PAIR * Math.min(itemCount, MOST_PAIRED_ITEMS) ** 2;
  if (running && limit > running.limit) running.limit = limit;
}

let passes = 0;

/** Checks the output so far, at each pass of a loop. */
export function checkOutput(output: string | readonly unknown[]): void {
  if (typeof output !== 'string') return void checkLength(output.length);
  checkTextLength(output.length);
  // V8 keeps each appended piece as an object of its own until something reads the text.
  if (++passes % PASSES_PER_FLATTENING === 0) /[^]/.test(output);
}

/** Explains a failure that is V8's own limit on the stack, or on the size of a value. */
export function exhaustion(thrown: unknown): string | undefined {
  if (!(thrown instanceof RangeError || thrown instanceof SyntaxError)) return undefined;
  if (/call stack|stack overflow/i.test(thrown.message))
    return 'calls or values are nested too deeply, or a value holds itself';
  const isSize = /^Invalid (?:string|array) length|maximum size|Maximum BigInt|too large/i;
  return isSize.test(thrown.message) ? 'the result would be too large' : undefined;
}
