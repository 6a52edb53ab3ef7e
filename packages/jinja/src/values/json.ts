import { fail } from '../errors.ts';
import { checkLength, countStep, escapable, joinText } from '../limits.ts';
import { compare } from './compare.ts';
import { Dict } from './dict.ts';
import { Float, Tuple, type Value } from './model.ts';
import { floatRepr, integer } from './numbers.ts';
import { typeName } from './print.ts';
import { entriesOf, isMapping } from './sequences.ts';

export interface JsonOptions {
  sortKeys?: boolean;
  indent?: number;
  ensureAscii?: boolean;
}

/** Python's `json.dumps`. */
export function dumpJson(value: Value, options: JsonOptions = {}): string {
  const { sortKeys = false, indent, ensureAscii = true } = options;
  const step = indent === undefined ? '' : ' '.repeat(checkLength(Math.max(indent, 0)));

  function dump(item: Value, margin: string): string {
    const inner = margin + step;
    const list = <T>(members: readonly T[], write: (member: T) => string): string => {
      countStep();
      return indent === undefined || members.length === 0
        ? joinText(members, write, ', ')
        : `${inner}${joinText(members, write, `,${inner}`)}${margin}`;
    };
    if (Array.isArray(item) || item instanceof Tuple) {
      const members = Array.isArray(item) ? item : item.items;
      return `[${list(members, (member) => dump(member, inner))}]`;
    }
    if (!isMapping(item)) return dumpScalar(item);
    const entries = Array.from(entriesOf(item));
    if (sortKeys) entries.sort(([left], [right]) => compare(left, right));
    return `{${list(entries, ([key, member]) => `${dumpKey(key)}: ${dump(member, inner)}`)}}`;
  }

  const text = dump(value, '\n');
  return ensureAscii ? text.replace(/[\u007f-\uffff]/g, escapeUnit) : text;
}

export function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

function dumpKey(key: Value): string {
  return JSON.stringify(typeof key === 'string' ? key : dumpScalar(key));
}

function dumpScalar(value: Value): string {
  if (typeof value === 'string') return JSON.stringify(escapable(value));
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Float) {
    return Number.isFinite(value.value) ? floatRepr(value.value) : String(value.value);
  }
  fail(`Object of type ${typeName(value)} is not JSON serializable`);
}

const TOKEN =
  /[ \t\n\r]*("[^"\\]*(?:\\.[^"\\]*)*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null|NaN|-?Infinity|[^]|$)/y;

/** Python's `json.loads`. `JSON.parse` would round big integers, reorder keys and read 1.0 as 1. */
export function loadJson(text: string): Value {
  let offset = 0;
  let token = '';

  function advance(): void {
    TOKEN.lastIndex = offset;
    token = TOKEN.exec(text)![1]!;
    offset = TOKEN.lastIndex;
  }

  function reject(): never {
    fail(`invalid JSON at character ${offset - token.length}`);
  }

  function skip(expected: string): boolean {
    if (token !== expected) return false;
    advance();
    return true;
  }

  function readList<T>(close: string, readItem: () => T): T[] {
    const items: T[] = [];
    while (!skip(close)) {
      if (items.length > 0 && !skip(',')) reject();
      items.push(readItem());
    }
    return items;
  }

  function readEntry(): [Value, Value] {
    const key = read();
    return typeof key === 'string' && skip(':') ? [key, read()] : reject();
  }

  function readScalar(): Value {
    if (/^-?\d+$/.test(token)) return integer(BigInt(token));
    if (/^(?:-?\d|NaN|-?Infinity)/.test(token)) return new Float(Number(token));
    try {
      return JSON.parse(token) as string | boolean | null;
    } catch {
      return reject();
    }
  }

  function read(): Value {
    if (skip('[')) return readList(']', read);
    if (skip('{')) return new Dict(readList('}', readEntry));
    const scalar = readScalar();
    advance();
    return scalar;
  }

  advance();
  const value = read();
  return token === '' ? value : reject();
}
