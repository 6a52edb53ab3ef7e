import {
  Dict,
  hostFunction,
  type HostObject,
  isMapping,
  entriesOf,
  repr,
  str,
  toData,
  toValue,
  truthy,
  type Value,
} from '@headrace/jinja';
import { asMapping, own } from '../data/mapping.ts';
import type { Mapping } from '../graph/nodes.ts';
import { fail } from '../problems/finding.ts';
import { isNothing } from './arguments.ts';
import { NameTable, withMembers } from './name-table.ts';
import type { NodeContext } from './node-context.ts';

type Section = (context: NodeContext) => Mapping;
const whole: Section = ({ node }) => node.config;
const meta: Section = ({ node }) => node.config.meta ?? {};

function settingsOf(entries: Iterable<readonly [Value, Value]>): Mapping {
  return Object.fromEntries([...entries].map(([key, value]) => [str(key), toData(value)]));
}

export function missingConfig({ node }: NodeContext, key: string): never {
  return fail({
    code: 'missing_config',
    message: `${node.name} needs the config '${key}'.`,
    hint: `Add ${key}=... to its config().`,
  });
}

/** While a project is parsed, a config is not complete, so every key reads as empty text. */
function reader(name: string, section: Section, isRequired: boolean): HostObject {
  return hostFunction(
    name,
    ['name', 'default?', 'validator?'],
    ([key, fallback, validator], context: NodeContext) => {
      if (!context.isExecuting) return '';
      const setting = own(section(context), str(key));
      if (setting === undefined && isRequired) missingConfig(context, str(key));
      const value = setting === undefined ? (fallback ?? null) : toValue(setting);
      if (!isNothing(value) && Array.isArray(validator)) checkChoice(str(key), value, validator);
      return value;
    },
  );
}

function checkChoice(key: string, value: Value, choices: readonly Value[]): void {
  // Python types, such as `basestring`, are undefined here and admit anything.
  if (choices.includes(value) || choices.some((choice) => typeof choice !== 'string')) return;
  fail({
    code: 'invalid_config',
    message: `'${key}' cannot be ${repr(value)}.`,
    hint: `Use one of: ${choices.map((choice) => str(choice)).join(', ')}.`,
  });
}

function persists(name: string, key: string): HostObject {
  return hostFunction(name, [], (_, { node }: NodeContext) =>
    truthy(toValue(asMapping(node.config.persist_docs)?.[key])),
  );
}

export const CONFIG: HostObject = withMembers(
  hostFunction('config', ['*args', '**kwargs'], ([args, keywords], context: NodeContext) => {
    const [first] = args;
    const isOneMapping = args.length === 1 && keywords.size === 0 && isMapping(first!);
    if (args.length > 0 && !isOneMapping) {
      fail({
        code: 'invalid_config',
        message: 'config() takes keyword arguments or one mapping.',
        hint: "Write config(materialized='table').",
      });
    }
    context.configure(() => settingsOf(first === undefined ? keywords : entriesOf(first)));
    return '';
  }),
  {
    set: hostFunction('set', ['name', 'value'], ([key, value], context: NodeContext) => {
      context.configure(() => settingsOf([[key, value]]));
      return '';
    }),
    get: reader('get', whole, false),
    require: reader('require', whole, true),
    meta_get: reader('meta_get', meta, false),
    meta_require: reader('meta_require', meta, true),
    persist_relation_docs: persists('persist_relation_docs', 'relation'),
    persist_column_docs: persists('persist_column_docs', 'columns'),
  },
);

class Choices extends NameTable {
  override item(key: Value): Value {
    return typeof key === 'string' ? [key] : [toValue(toData(key))].flat();
  }
}

/** `validation.any['a', 'b']` gives the list that `config.get` checks a value against. */
export const VALIDATION: Value = new Dict([['any', new Choices('validator', () => undefined)]]);
