import { fail } from '../errors.ts';
import { countStep, exceed, joinText, MAX_KEYS } from '../limits.ts';
import { Float, HostObject, Tuple, Undefined, type Value } from './model.ts';
import { integer } from './numbers.ts';

/** Python's dict. The engine uses only these methods, so a subclass may override any of them. */
export class Dict {
  private readonly slots = new Map<unknown, Value>();
  /** The keys, such as tuples, that are not their own slot. */
  private slotKeys: Map<unknown, Value> | undefined;

  constructor(entries?: Iterable<readonly [Value, Value]>) {
    if (entries) for (const entry of entries) this.storeEntry(entry[0], entry[1]);
  }

  get size(): number {
    return this.slots.size;
  }

  get(key: Value): Value | undefined {
    return this.slots.get(slotOf(key));
  }

  has(key: Value): boolean {
    return this.slots.has(slotOf(key));
  }

  set(key: Value, value: Value): void {
    this.storeEntry(key, value);
  }

  delete(key: Value): boolean {
    const slot = slotOf(key);
    this.slotKeys?.delete(slot);
    return this.slots.delete(slot);
  }

  keys(): IterableIterator<Value> {
    if (!this.slotKeys) return this.slots.keys() as IterableIterator<Value>;
    return Array.from(this.slots.keys(), (slot) => this.keyAt(slot)).values();
  }

  values(): IterableIterator<Value> {
    return this.slots.values();
  }

  entries(): IterableIterator<[Value, Value]> {
    if (!this.slotKeys) return this.slots.entries() as IterableIterator<[Value, Value]>;
    return Array.from(this.slots, ([slot, value]): [Value, Value] => [
      this.keyAt(slot),
      value,
    ]).values();
  }

  toJSON(): Record<string, unknown> {
    return Object.fromEntries(
      Array.from(this.entries(), ([key, value]) => [
        typeof key === 'object' ? JSON.stringify(key) : String(key),
        value,
      ]),
    );
  }

  private keyAt(slot: unknown): Value {
    return this.slotKeys?.get(slot) ?? (slot as Value);
  }

  private storeEntry(key: Value, value: Value): void {
    const slot = slotOf(key);
    if (slot !== key && !this.slots.has(slot)) (this.slotKeys ??= new Map()).set(slot, key);
    if (this.slots.set(slot, value).size > MAX_KEYS)
      exceed(`a dict or set may have at most ${MAX_KEYS} keys`);
  }
}

/** One JS `Map` key for all the keys that Python holds equal, such as 1, 1.0, True and Decimal(1). */
function slotOf(key: Value): unknown {
  if (typeof key === 'boolean') return Number(key);
  if (typeof key !== 'object' || key === null) return key;
  if (key instanceof Float) {
    return Number.isInteger(key.value) ? integer(BigInt(key.value)) : key.value;
  }
  if (key instanceof Tuple) return Symbol.for(`(${joinText(key.items, describeSlot, ',')})`);
  if (key instanceof Undefined) return Undefined;
  if (key instanceof HostObject) {
    const number = key.toNumber?.();
    if (number !== undefined && key.equals(number)) return slotOf(number);
    return key.hashKey ? Symbol.for(`<${JSON.stringify(key.hashKey())}>`) : key;
  }
  fail(`unhashable type: '${Array.isArray(key) ? 'list' : 'dict'}'`);
}

const identities = new WeakMap<object, number>();
let identityCount = 0;

function describeSlot(key: Value): string {
  if (key instanceof Tuple) countStep();
  const slot = slotOf(key);
  if (typeof slot === 'string') return JSON.stringify(slot);
  if (!(slot instanceof Object)) return String(slot);
  if (!identities.has(slot)) identities.set(slot, identityCount++);
  return `#${identities.get(slot)}`;
}
