import * as z from 'zod';
import {
  COMBINATIONS,
  criterionSchema,
  definitionSchema,
  selectorSchema,
  selectorsFileSchema,
  shortCriterionSchema,
} from '../selection/selector-schemas.ts';
import { fileSchema, type JsonSchema, ref, toJsonSchema } from './json-schema.ts';

export function selectorsSchema(): JsonSchema {
  const nested = new Map([[definitionSchema, ref('definition')]]);
  const file = selectorsFileSchema.extend({ selectors: z.array(selectorSchema).nullish() });
  const forms = [z.string(), ...Object.values(COMBINATIONS), criterionSchema, shortCriterionSchema];
  return fileSchema('selectors.yml', toJsonSchema(file, nested), {
    definition: toJsonSchema(z.union(forms), nested),
  });
}
