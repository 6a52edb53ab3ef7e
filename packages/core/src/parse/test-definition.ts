import type { Data } from '@headrace/jinja';
import { asMapping } from '../data/mapping.ts';
import type { Mapping } from '../graph/nodes.ts';
import { fail } from '../problems/finding.ts';

/** One item of a `data_tests:` list, in whichever of its forms it was written. */
export interface TestDefinition {
  readonly name: string;
  readonly namespace: string | null;
  readonly args: Mapping;
  readonly config: Mapping | undefined;
  readonly customName: string | undefined;
  readonly description: string | undefined;
}

/** These are config even where they stand among the arguments. */
const CONFIG_KEYS = new Set([
  'severity',
  'tags',
  'enabled',
  'where',
  'limit',
  'warn_if',
  'error_if',
  'fail_calc',
  'store_failures',
  'store_failures_as',
  'meta',
  'database',
  'schema',
  'alias',
]);
const TEST_NAME = /^(?:([A-Za-z_]\w*)\.)?([A-Za-z_]\w*)$/;

function invalid(message: string, hint: string): never {
  return fail({ code: 'invalid_test', message, hint });
}

function split(written: Data | undefined): [name: unknown, body: Mapping] {
  const mapping = asMapping(written);
  if (!mapping) return [written, {}];
  if ('test_name' in mapping) {
    const { test_name: name, ...body } = mapping;
    return [name, body];
  }
  const [first, ...others] = Object.keys(mapping);
  if (first === undefined || others.length > 0) {
    invalid(
      `A test has one key, its name, but this has ${others.length + Number(first !== undefined)}.`,
      "Indent the test's settings further than its name.",
    );
  }
  return [
    first,
    asMapping(mapping[first] ?? {}) ??
      invalid(
        `The settings of '${first}' are not a mapping.`,
        "Put them under 'arguments:', each with its name.",
      ),
  ];
}

export function readTestDefinition(written: Data | undefined): TestDefinition {
  const [fullName, body] = split(written);
  const parts = typeof fullName === 'string' && TEST_NAME.exec(fullName);
  if (!parts)
    invalid("This is not a test's name.", 'Write a name such as not_null or dbt_utils.equality.');

  const { name: customName, description, config, arguments: given, ...rest } = body;
  const args: Mapping = {};
  let settings = asMapping(config);
  if (config != null && !settings)
    invalid("'config' is not a mapping.", 'Write config: {severity: warn}.');
  if (given != null) Object.assign(rest, asMapping(given) ?? { arguments: given });
  for (const key in rest) {
    const value = rest[key];
    if (key === 'model')
      invalid("'model' cannot be given: it is the tested model.", 'Remove this argument.');
    if (!CONFIG_KEYS.has(key)) args[key] = value;
    else if (settings && key in settings)
      invalid(`'${key}' is set twice.`, "Keep the one under 'config:'.");
    else if (value !== null) settings = { ...settings, [key]: value };
  }
  return {
    name: parts[2]!,
    namespace: parts[1] ?? null,
    args,
    config: settings,
    customName: typeof customName === 'string' ? customName : undefined,
    description: typeof description === 'string' ? description : undefined,
  };
}
