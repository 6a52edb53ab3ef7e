export { parseDefinitions, type Definition } from './definitions.ts';
export { TemplateError, type Frame, type Origin } from './errors.ts';
export { allowStepsOver } from './limits.ts';
export * from './modules/index.ts';
export { callValue, runAsync, runSync, wait } from './runtime/evaluation.ts';
export { hostFunction, hostModule, members, method, type Method } from './runtime/host.ts';
export type { Arguments } from './runtime/signature.ts';
export { extractBlocks, type Block } from './syntax/blocks.ts';
export { hasTags } from './syntax/source.ts';
export type { StaticCall } from './syntax/static-calls.ts';
export { compileTemplate, Template } from './template.ts';
export { compare, equals, truthy } from './values/compare.ts';
export { toData, toValue, type Data } from './values/data.ts';
export { Dict } from './values/dict.ts';
export { expectInteger, expectString } from './values/expect.ts';
export { PyIterator } from './values/iterables.ts';
export { dumpJson, loadJson, type JsonOptions } from './values/json.ts';
export { getAttribute, getItem } from './values/lookup.ts';
export {
  Float,
  HostObject,
  Tuple,
  Undefined,
  type BinaryOperator,
  type Context,
  type Evaluation,
  type Keywords,
  type Value,
} from './values/model.ts';
export { repr, str, typeName } from './values/print.ts';
export { contains, entriesOf, isMapping, iterate, sliceOf } from './values/sequences.ts';
