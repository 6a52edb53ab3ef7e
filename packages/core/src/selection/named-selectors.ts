import { HeadraceError, type Problem } from '@headrace/adapter';
import type * as z from 'zod';
import { asMapping } from '../data/mapping.ts';
import type { Mapping } from '../graph/nodes.ts';
import { findingsOf, type YamlPath } from '../problems/finding.ts';
import { validate } from '../problems/validate.ts';
import { checkOperators, parseCriterion, type Criterion, type Expression } from './expression.ts';
import { matchSelectorNames } from './selector-names.ts';
import {
  COMBINATIONS,
  criterionSchema,
  exclusionSchema,
  selectorSchema,
  selectorsFileSchema,
  shortCriterionSchema,
} from './selector-schemas.ts';

export interface NamedSelector {
  readonly isDefault: boolean;
  readonly expression: Expression;
  /** The entry of manifest.json's `selectors`. */
  readonly manifestEntry: Mapping;
}

type Report = (path: YamlPath, problem: Problem) => void;

/** A definition in two forms: to evaluate, and spelled out for the manifest. */
interface Definition {
  readonly expression: Expression;
  readonly written: Mapping;
}

const NOTHING: Definition = { expression: { kind: 'union', parts: [] }, written: {} };
const CODE = 'invalid_selector';

/** Reads the content of selectors.yml, and reports every problem in it. */
export function readSelectors(data: unknown, report: Report): Map<string, NamedSelector> {
  const file = attempt([], report, () => check(selectorsFileSchema, data, []));
  return new SelectorReader(file?.selectors ?? [], report).read();
}

class SelectorReader {
  readonly #entries: readonly unknown[];
  readonly #report: Report;
  readonly #names: readonly string[];
  readonly #written = new Map<string, Mapping>();

  constructor(entries: readonly unknown[], report: Report) {
    this.#entries = entries;
    this.#report = report;
    this.#names = entries
      .map((entry) => asMapping(entry)?.['name'])
      .filter((name) => typeof name === 'string');
  }

  read(): Map<string, NamedSelector> {
    const selectors = new Map<string, NamedSelector>();
    let defaultName: string | undefined;
    this.#entries.forEach((entry, index) => {
      const path = ['selectors', index];
      const selector = attempt(path, this.#report, () => check(selectorSchema, entry, path));
      if (!selector) return;
      const { name, definition } = selector;
      if (selectors.has(name)) {
        this.#report(
          [...path, 'name'],
          invalid(`Two selectors are named '${name}'`, 'Rename one.'),
        );
      }
      const isDefault = selector.default ?? false;
      if (isDefault && defaultName !== undefined) {
        const message = `Selectors '${defaultName}' and '${name}' are both the default`;
        this.#report([...path, 'default'], invalid(message, "Keep 'default: true' on one."));
      }
      if (isDefault) defaultName = name;

      const { expression, written } = this.#definition(definition, [...path, 'definition']);
      this.#written.set(name, written);
      selectors.set(name, {
        isDefault,
        expression,
        manifestEntry: { ...asMapping(entry), definition: written },
      });
    });
    return selectors;
  }

  #definition(data: unknown, path: YamlPath): Definition {
    const definition = attempt(path, this.#report, () => {
      if (typeof data === 'string') {
        const criterion = parseCriterion(data);
        return this.#leaf(criterion, spellOut(criterion));
      }
      const fields =
        asMapping(data) ??
        fail(
          'This is not the definition of a selector',
          'Write a string such as tag:nightly, a method and a value, a union or an intersection.',
        );
      if ('union' in fields) return this.#combination('union', fields, path);
      if ('intersection' in fields) return this.#combination('intersection', fields, path);
      return this.#criterion(fields, path);
    });
    return definition ?? NOTHING;
  }

  #combination(kind: keyof typeof COMBINATIONS, data: Mapping, path: YamlPath): Definition {
    const extra = Object.keys(data).find((key) => key !== kind);
    if (extra) fail(`'${extra}' cannot stand beside '${kind}'`, `Make it an item of the ${kind}.`);

    const parts: Expression[] = [];
    const exclusions: Expression[] = [];
    const members = check<Record<string, unknown[]>>(COMBINATIONS[kind], data, path)[kind]!;
    const written = members.map((item, index) => {
      const itemPath = [...path, kind, index];
      if (Object.keys(asMapping(item) ?? {}).join() === 'exclude') {
        const { exclude } = check(exclusionSchema, item, itemPath);
        return { exclude: this.#exclusions(exclude, itemPath, exclusions) };
      }
      const part = this.#definition(item, itemPath);
      parts.push(part.expression);
      return part.written;
    });
    return { expression: without({ kind, parts }, exclusions), written: { [kind]: written } };
  }

  #criterion(data: Mapping, path: YamlPath): Definition {
    const [method, value] = Object.entries(data)[0] ?? [];
    const isShort =
      Object.keys(data).length === 1 && shortCriterionSchema.keyType.safeParse(method).success;
    if (isShort) check(shortCriterionSchema, data, path);
    const spelled = isShort ? { method, value } : data;
    const fields = check(criterionSchema, spelled, path);
    const { expression, written } = this.#leaf(criterionOf(fields), spelled);
    const exclusions: Expression[] = [];
    this.#exclusions(fields.exclude ?? [], path, exclusions);
    return { expression: without(expression, exclusions), written };
  }

  #leaf(expression: Criterion, written: Mapping): Definition {
    if (expression.method !== 'selector') return { expression, written };
    matchSelectorNames(expression.value, this.#names);
    const isBare = Object.keys(written).length === 2;
    return { expression, written: (isBare && this.#written.get(expression.value)) || written };
  }

  /** Adds the items of an `exclude` to `exclusions`, and returns them as the manifest has them. */
  #exclusions(items: readonly unknown[], path: YamlPath, exclusions: Expression[]): Mapping[] {
    return items.map((item, index) => {
      const { expression, written } = this.#definition(item, [...path, 'exclude', index]);
      exclusions.push(expression);
      return written;
    });
  }
}

function check<T>(schema: z.ZodType<T>, data: unknown, yamlPath: YamlPath): T {
  return validate(schema, data, { yamlPath }, CODE);
}

function attempt<Result>(path: YamlPath, report: Report, read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    for (const finding of findingsOf(error)) report(finding.yamlPath ?? path, finding);
    return undefined;
  }
}

function criterionOf(fields: z.output<typeof criterionSchema>): Criterion {
  // dbt reads a depth of 0 in this file as no limit.
  const generations = (side: 'parents' | 'children'): number =>
    fields[side] ? fields[`${side}_depth`] || Infinity : 0;
  return checkOperators({
    kind: 'criterion',
    method: fields.method,
    value: fields.value,
    parents: generations('parents'),
    children: generations('children'),
    childrensParents: fields.childrens_parents ?? false,
    indirectSelection: fields.indirect_selection ?? undefined,
  });
}

function spellOut(criterion: Criterion): Mapping {
  const written: Mapping = { method: criterion.method, value: criterion.value };
  if (criterion.childrensParents) written['childrens_parents'] = true;
  for (const side of ['parents', 'children'] as const) {
    if (criterion[side] === 0) continue;
    written[side] = true;
    if (criterion[side] !== Infinity) written[`${side}_depth`] = String(criterion[side]);
  }
  return written;
}

function without(included: Expression, exclusions: readonly Expression[]): Expression {
  return exclusions.length === 0
    ? included
    : { kind: 'difference', parts: [included, ...exclusions] };
}

function invalid(message: string, hint: string): Problem {
  return { code: CODE, message, hint };
}

function fail(message: string, hint: string): never {
  throw new HeadraceError(invalid(message, hint));
}
