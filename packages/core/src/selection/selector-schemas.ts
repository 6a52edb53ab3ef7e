// The shapes in selectors.yml. Each covers one level, so that a problem is told at its own place.
import * as z from 'zod';
import { anything, count, flag, list, text } from '../data/fields.ts';
import { INDIRECT_SELECTIONS } from '../options.ts';

/** Stands for the next level: a string, or one of the forms below. */
export const definitionSchema = z.unknown().refine((given) => given != null, 'expected a value');

export const selectorSchema = z.object(
  {
    name: z.string(),
    description: anything,
    default: flag.nullish(),
    definition: definitionSchema,
  },
  'expected a name and a definition',
);

export const selectorsFileSchema = z.object({ version: anything, selectors: list(z.unknown()) });

/** An item of a union or an intersection that takes nodes away from it. */
export const exclusionSchema = z.strictObject({ exclude: list(definitionSchema) });

const members = list(z.union([exclusionSchema, definitionSchema], 'expected a definition'));

export const COMBINATIONS = {
  union: z.object({ union: members }),
  intersection: z.object({ intersection: members }),
};

const value = z.union([text, z.boolean().transform(String)], 'expected a single value');

/** Empty text, as from an unset variable, means no limit. */
const depth = z.union([count, z.literal('')], 'expected a whole number').nullish();

export const criterionSchema = z.object({
  method: z.string(),
  value,
  parents: flag.nullish(),
  parents_depth: depth,
  children: flag.nullish(),
  children_depth: depth,
  childrens_parents: flag.nullish(),
  indirect_selection: z.enum(INDIRECT_SELECTIONS).nullish(),
  exclude: list(definitionSchema).optional(),
});

/** A method as the only key, as in `tag: nightly`. */
export const shortCriterionSchema = z
  .record(z.string().regex(/^(?!(?:method|value|exclude|union|intersection)$)/), value)
  .meta({ minProperties: 1, maxProperties: 1 });
