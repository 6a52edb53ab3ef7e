import {
  callValue,
  type Evaluation,
  getAttribute,
  hostFunction,
  type HostObject,
  type Value,
} from '@headrace/jinja';
import type { NodeContext } from '../../context/node-context.ts';
import { BUILT_IN } from '../scope.ts';

export type BuiltIn = readonly [name: string, value: HostObject];

/** A name, or a name and its default. One with no default is None when left out. */
type Parameter = string | readonly [name: string, fallback: Value];
type Body<P> = (
  args: { -readonly [K in keyof P]: Value },
  context: NodeContext,
) => Value | Evaluation;

/** A built-in macro that a project replaces by defining one of the same name. */
export function macro<const P extends readonly Parameter[]>(
  name: string,
  parameters: P,
  body: Body<P>,
): BuiltIn[] {
  const names = parameters.map((each) => `${typeof each === 'string' ? each : each[0]}?`);
  const defaults = parameters.map((each) => (typeof each === 'string' ? null : each[1]));
  const value = hostFunction(name, names, (given, context: NodeContext) => {
    const args = defaults.map((fallback, at) => (given[at] === undefined ? fallback : given[at]));
    return body(args as Parameters<Body<P>>[0], context);
  });
  return [[name, value]];
}

export function callMethod(
  owner: Value,
  name: string,
  args: Value[],
  context: NodeContext,
): Evaluation {
  return callValue(getAttribute(owner, name), args, undefined, context);
}

export function dispatchTo(name: string, args: Value[], context: NodeContext): Value | Evaluation {
  return context.macros.dispatch(name, BUILT_IN).value.call!(args, undefined, context);
}

/** One that a project can also replace for an engine, as `<type>__name` or `default__name`. */
export function dispatched<const P extends readonly Parameter[]>(
  name: string,
  parameters: P,
  body: Body<P>,
): BuiltIn[] {
  return [
    ...macro(name, parameters, (args, context) => dispatchTo(name, args as Value[], context)),
    ...macro(`default__${name}`, parameters, body),
  ];
}
