// The building blocks of the schemas for users' YAML.
import { type Data, Float, PyDate, PyDateTime, str, toValue } from '@headrace/jinja';
import * as z from 'zod';
import type { Mapping } from '../graph/nodes.ts';
import { asMapping } from './mapping.ts';

export const anything: z.ZodType<Data | undefined> = z.custom<Data>().optional();

export const mapping: z.ZodType<Mapping> = z
  .custom<Data>((data) => asMapping(data) !== undefined, 'expected a mapping of keys to values')
  .transform((data) => asMapping(data)!);

const isScalar = (data: unknown): boolean =>
  typeof data === 'string' ||
  typeof data === 'number' ||
  typeof data === 'bigint' ||
  data instanceof Float ||
  data instanceof PyDate ||
  data instanceof PyDateTime;

/** Text, which people leave unquoted even when it looks like a number or a date. */
export const text: z.ZodType<string> = z
  .custom<Data>(isScalar, {
    error: ({ input }) =>
      typeof input === 'boolean'
        ? 'expected text, but YAML reads yes, no, on and off as booleans unless they are quoted'
        : 'expected text',
  })
  .transform((data) => (typeof data === 'string' ? data : str(toValue(data))));

/** Also in words, which is how it comes from `env_var`. */
export const flag: z.ZodType<boolean> = z.preprocess(
  (data) => (typeof data === 'string' && /^(?:true|false)$/i.test(data) ? /^t/i.test(data) : data),
  z.boolean('expected true or false'),
);

export const count: z.ZodType<number> = z.preprocess(
  (data) => (typeof data === 'string' && /^\d+$/.test(data) ? Number(data) : data),
  z.int('expected a whole number').nonnegative('expected a whole number'),
);

export const asItems = (data: unknown): unknown[] =>
  Array.isArray(data) ? data : data == null ? [] : [data];

/** A list that may be left empty or, with one item, written without brackets. */
export function oneOrMany<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess(asItems, z.array(item));
}

export function list<T>(item: z.ZodType<T>): z.ZodArray<z.ZodType<T>> {
  return z.array(item, 'expected a list, with a dash before each item');
}

/** A list that may be left out. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return list(item)
    .nullish()
    .transform((items) => items ?? []);
}
