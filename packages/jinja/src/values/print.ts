import { countStep, escapable, joinText } from '../limits.ts';
import { Dict } from './dict.ts';
import { Float, HostObject, Tuple, Undefined, type Value } from './model.ts';
import { floatRepr } from './numbers.ts';

export function typeName(value: Value): string {
  if (typeof value === 'string') return 'str';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value !== 'object') return 'int';
  if (value === null) return 'NoneType';
  if (Array.isArray(value)) return 'list';
  if (value instanceof Float) return 'float';
  if (value instanceof Tuple) return 'tuple';
  if (value instanceof Dict) return 'dict';
  return value instanceof Undefined ? 'Undefined' : value.typeName;
}

export function str(value: Value): string {
  if (typeof value === 'string') return value;
  if (value instanceof HostObject) return value.str();
  return value instanceof Undefined ? '' : repr(value);
}

export function repr(value: Value): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value !== 'object') return String(value);
  if (value === null) return 'None';
  if (Array.isArray(value)) return `[${listed(value, repr)}]`;
  if (value instanceof Float) return floatRepr(value.value);
  if (value instanceof Tuple) {
    return `(${listed(value.items, repr)}${value.items.length === 1 ? ',' : ''})`;
  }
  if (value instanceof Dict) {
    return `{${listed(value.entries(), ([key, item]) => `${repr(key)}: ${repr(item)}`)}}`;
  }
  return value instanceof Undefined ? 'Undefined' : value.repr();
}

function listed<T>(items: Iterable<T>, write: (item: T) => string): string {
  countStep();
  return joinText(items, write, ', ');
}

/** Python's `ascii()`. */
export function asciiRepr(value: Value): string {
  return repr(value).replace(/[^ -~]/gu, escapeCodePoint);
}

export function isPrintable(text: string): boolean {
  return /^[ -~]*$/.test(text) || !/(?! )[\p{C}\p{Z}]/u.test(text);
}

const ESCAPES = new Map([
  ['\\', '\\\\'],
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\t', '\\t'],
]);

function quote(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  if (!text.includes(mark) && !/[^ -[\]-~]/.test(text)) return mark + text + mark;
  const escaped = escapable(text).replace(/[\\']|[^ -~]/gu, (character) => {
    if (character === mark) return `\\${mark}`;
    return (
      ESCAPES.get(character) ?? (isPrintable(character) ? character : escapeCodePoint(character))
    );
  });
  return mark + escaped + mark;
}

function escapeCodePoint(character: string): string {
  const hex = character.codePointAt(0)!.toString(16);
  if (hex.length <= 2) return `\\x${hex.padStart(2, '0')}`;
  return hex.length <= 4 ? `\\u${hex.padStart(4, '0')}` : `\\U${hex.padStart(8, '0')}`;
}
