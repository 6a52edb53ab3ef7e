import { fail } from '../errors.ts';
import { checkLength, countStep, exceed, MAX_RANGE_LENGTH } from '../limits.ts';
import { PySet } from '../modules/set.ts';
import { equals } from './compare.ts';
import type { Dict } from './dict.ts';
import { HostObject, Tuple, type BinaryOperator, type Value } from './model.ts';
import { repr } from './print.ts';
import { contains, toList, whileUnchanged } from './sequences.ts';

/** An iterable that is no more than its items, and so becomes an array outside templates. */
export abstract class Items extends HostObject {
  abstract override iterate(): Iterable<Value>;
}

/** A one-shot iterator: always true, without a length, and empty on second use. */
export class PyIterator extends Items {
  readonly typeName: string;
  readonly #source: Iterator<Value>;
  #isDrawing = false;
  #drawn = 0;

  constructor(items: Iterable<Value>, typeName = 'generator') {
    super();
    this.typeName = typeName;
    this.#source = items[Symbol.iterator]();
  }

  /** Has no `return`, so leaving a loop early keeps the rest. */
  iterate(): Iterable<Value> {
    const next = (): IteratorResult<Value> => {
      if (this.#isDrawing) fail('generator already executing');
      countStep();
      // A loop or a list keeps all that it draws, however many steps are allowed.
      checkLength(this.#drawn++);
      this.#isDrawing = true;
      try {
        return this.#source.next();
      } finally {
        this.#isDrawing = false;
      }
    };
    return { [Symbol.iterator]: () => ({ next }) };
  }

  override repr(): string {
    return `<${this.typeName} object>`;
  }
}

export class Range extends Items {
  readonly typeName = 'range';
  readonly #bounds: number[];
  readonly #items: number[] = [];

  constructor(start: number, stop: number, step: number) {
    super();
    if (step === 0) fail('range() arg 3 must not be zero');
    const count = Math.ceil((stop - start) / step);
    if (count > MAX_RANGE_LENGTH) exceed(`a range may have at most ${MAX_RANGE_LENGTH} items`);
    for (let index = 0; index < count; index++) this.#items.push(start + index * step);
    this.#bounds = [start, stop, step];
  }

  iterate(): readonly Value[] {
    return this.#items;
  }

  override length(): number {
    return this.#items.length;
  }

  override attribute(name: string): Value | undefined {
    return this.#bounds[['start', 'stop', 'step'].indexOf(name)];
  }

  override item(key: Value): Value | undefined {
    return typeof key === 'number' ? this.#items.at(key) : undefined;
  }

  override equals(other: Value): boolean {
    return other instanceof Range && equals(this.#items, other.#items);
  }

  override repr(): string {
    return `range(${this.#bounds.slice(0, this.#bounds[2] === 1 ? 2 : 3).join(', ')})`;
  }
}

/** The live result of `keys()`, `values()` or `items()`. */
export class DictView extends Items {
  readonly typeName: `dict_${'keys' | 'values' | 'items'}`;
  readonly #dict: Dict;

  constructor(dict: Dict, typeName: DictView['typeName']) {
    super();
    this.typeName = typeName;
    this.#dict = dict;
  }

  iterate(): Iterable<Value> {
    const dict = this.#dict;
    if (this.typeName === 'dict_items') return asTuples(whileUnchanged(dict, dict.entries()));
    return whileUnchanged(dict, this.typeName === 'dict_keys' ? dict.keys() : dict.values());
  }

  override length(): number {
    return this.#dict.size;
  }

  override contains(value: Value): boolean {
    return contains(this.typeName === 'dict_keys' ? this.#dict : toList(this), value);
  }

  override equals(other: Value): boolean {
    if (this.typeName === 'dict_values' || !(other instanceof DictView)) return this === other;
    return this.length() === other.length() && toList(this).every((item) => other.contains(item));
  }

  override operate(operator: BinaryOperator, other: Value, reflected: boolean): Value | undefined {
    if (operator !== '-' || this.typeName === 'dict_values') return undefined;
    const [kept, removed] = reflected ? [other, toList(this)] : [this, toList(other)];
    return new PySet(toList(kept).filter((item) => !contains(removed, item)));
  }

  override repr(): string {
    return `${this.typeName}(${repr(toList(this))})`;
  }
}

/** An item of the `groupby` filter: a pair whose parts have names too. */
export class Group extends Tuple {
  field(name: string): Value | undefined {
    return this.items[['grouper', 'list'].indexOf(name)];
  }
}

export function* asTuples(rows: Iterable<readonly Value[]>): Generator<Tuple> {
  for (const row of rows) yield new Tuple(row);
}
