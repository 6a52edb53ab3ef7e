import { fail } from '../errors.ts';
import { countStep, exceed, MAX_RANGE_LENGTH } from '../limits.ts';
import { callValue, runSync } from '../runtime/evaluation.ts';
import { hostFunction, hostModule } from '../runtime/host.ts';
import type { Arguments } from '../runtime/signature.ts';
import { operate } from '../values/arithmetic.ts';
import { truthy } from '../values/compare.ts';
import { expectInteger } from '../values/expect.ts';
import { PyIterator } from '../values/iterables.ts';
import { Tuple, type Context, type HostObject, type Value } from '../values/model.ts';
import { iterate, toList } from '../values/sequences.ts';
import { integerOr } from './arguments.ts';

export function itertoolsModule(): HostObject {
  return hostModule('itertools', {
    count: lazy('count', ['start?', 'step?'], function* ([start = 0, step = 1]) {
      for (let value = start; ; value = operate(value, step, '+')) yield value;
    }),
    cycle: lazy('cycle', ['iterable'], function* ([iterable]) {
      const seen: Value[] = [];
      for (const item of iterate(iterable)) {
        seen.push(item);
        yield item;
      }
      while (seen.length > 0) yield* seen;
    }),
    repeat: lazy('repeat', ['object', 'times?'], function* ([object, times]) {
      for (let left = integerOr(times, 'times', Infinity); left > 0; left--) yield object;
    }),
    accumulate: lazy(
      'accumulate',
      ['iterable', 'func?', 'initial?'],
      function* ([iterable, func, initial], context) {
        let total: Value | undefined = initial ?? undefined;
        if (total !== undefined) yield total;
        for (const item of iterate(iterable)) {
          if (total === undefined) total = item;
          else if (func == null) total = operate(total, item, '+');
          else total = runSync(callValue(func, [total, item], undefined, context));
          yield total;
        }
      },
    ),
    chain: lazy('chain', ['*args'], function* ([iterables]) {
      for (const iterable of iterables) yield* iterate(iterable);
    }),
    compress: lazy('compress', ['data', 'selectors'], function* ([data, selectors]) {
      const choices = iteratorOf(selectors);
      for (const item of iterate(data)) {
        const choice = choices.next();
        if (choice.done) return;
        if (truthy(choice.value)) yield item;
      }
    }),
    islice: lazy(
      'islice',
      ['iterable', 'start', 'stop?', 'step?'],
      ([iterable, start, stop, step]) =>
        stop === undefined ? islice(iterable, null, start) : islice(iterable, start, stop, step),
    ),
    starmap: lazy('starmap', ['function', 'iterable'], function* ([func, iterable], context) {
      for (const args of iterate(iterable)) {
        yield runSync(callValue(func, [...iterate(args)], undefined, context));
      }
    }),
    tee: hostFunction('tee', ['iterable', 'n?'], ([iterable, count = 2]) =>
      tee(iteratorOf(iterable), copies(count, 'n')),
    ),
    zip_longest: lazy('zip_longest', ['*args', 'fillvalue?'], function* ([iterables, fill = null]) {
      const iterators = iterables.map(iteratorOf);
      for (;;) {
        const steps = iterators.map((iterator) => iterator.next());
        if (steps.every((step) => step.done)) return;
        yield new Tuple(steps.map((step) => (step.done ? fill : step.value)));
      }
    }),
    product: lazy('product', ['*args', 'repeat?'], ([iterables, repeat = 1]) => {
      const once = iterables.map(toList);
      return choose(
        Array.from({ length: copies(repeat, 'repeat') }, () => once).flat(),
        () => true,
      );
    }),
    permutations: selections('permutations', 'r?', (index, taken) => !taken.includes(index)),
    combinations: selections('combinations', 'r', (index, taken) => index > (taken.at(-1) ?? -1)),
    combinations_with_replacement: selections(
      'combinations_with_replacement',
      'r',
      (index, taken) => index >= (taken.at(-1) ?? 0),
    ),
  });
}

function lazy<const P extends readonly string[]>(
  name: string,
  parameters: P,
  body: (args: Arguments<P>, context: Context) => Iterable<Value>,
): HostObject {
  return hostFunction(name, parameters, (args, context) => new PyIterator(body(args, context)));
}

const iteratorOf = (value: Value): Iterator<Value> => iterate(value)[Symbol.iterator]();

function size(value: Value, what: string): number {
  const count = expectInteger(value, what);
  if (count < 0) fail(`${what} must not be negative`);
  return count;
}

function copies(value: Value, what: string): number {
  const count = size(value, what);
  return count > MAX_RANGE_LENGTH ? exceed(`${what} may be at most ${MAX_RANGE_LENGTH}`) : count;
}

function* islice(iterable: Value, start: Value, stop: Value, step?: Value): Generator<Value> {
  const first = size(start ?? 0, 'start');
  const end = stop === null ? Infinity : size(stop, 'stop');
  const stride = integerOr(step, 'step', 1);
  if (stride < 1) fail('step must be positive');
  const iterator = iteratorOf(iterable);
  for (let index = 0; index < end; index++) {
    const next = iterator.next();
    if (next.done) return;
    if (index >= first && (index - first) % stride === 0) yield next.value;
  }
}

function tee(source: Iterator<Value>, count: number): Tuple {
  const steps: IteratorResult<Value>[] = [];
  function* replay(): Generator<Value> {
    for (let index = 0; ; index++) {
      const step = (steps[index] ??= source.next());
      if (step.done) return;
      yield step.value;
    }
  }
  return new Tuple(Array.from({ length: count }, () => new PyIterator(replay())));
}

/** Whether the item at `index` may follow those already taken. */
type Rule = (index: number, taken: readonly number[]) => boolean;

function selections(name: string, length: 'r' | 'r?', allows: Rule): HostObject {
  return lazy(name, ['iterable', length], ([iterable, count]) => {
    const pool = toList(iterable);
    return choose(
      Array.from({ length: copies(count ?? pool.length, 'r') }, () => pool),
      allows,
    );
  });
}

/** Every allowed way to take one item from each pool, in order. */
function* choose(
  pools: Value[][],
  allows: Rule,
  taken: number[] = [],
  items: Value[] = [],
): Generator<Tuple> {
  const pool = pools[taken.length];
  if (!pool) {
    items.forEach(countStep);
    yield new Tuple(items);
    return;
  }
  for (const [index, item] of pool.entries()) {
    countStep();
    if (allows(index, taken)) yield* choose(pools, allows, [...taken, index], [...items, item]);
  }
}
