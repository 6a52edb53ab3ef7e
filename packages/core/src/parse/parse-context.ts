import { type Evaluation, type HostObject, Undefined, type Value } from '@headrace/jinja';
import { type Layer, readLayer } from '../config/layer.ts';
import { CallableTable } from '../context/name-table.ts';
import { NodeContext } from '../context/node-context.ts';
import { unique } from '../data/mapping.ts';
import type { CodeNode, Mapping, RefArguments } from '../graph/nodes.ts';
import type { Macro } from '../macros/scope.ts';
import { varsWithin } from '../state/var-digest.ts';

class WatchedCall extends CallableTable {
  readonly #onCall: () => void;

  constructor(callee: HostObject, onCall: () => void) {
    super(callee, (name) => callee.attribute(name));
    this.#onCall = onCall;
  }

  override call(...call: Parameters<CallableTable['call']>): Value | Evaluation {
    this.#onCall();
    return super.call(...call);
  }
}

/** What a rendering has left on its node and its context. */
export interface Notes {
  readonly reads: Pick<CodeNode, 'refs' | 'sources' | 'metrics' | 'functions' | 'depends_on'>;
  readonly configs: readonly Mapping[];
  readonly called: readonly string[];
  readonly varsRead: readonly string[];
  readonly varsInCode: readonly string[];
}

/** The first rendering of a node, which only learns its config and what it reads. */
export class ParseContext extends NodeContext {
  readonly isExecuting = false;
  readonly connection = undefined;
  readonly lenient = true;
  /** One for each `config()` call, in order. */
  readonly layers: Layer[] = [];
  /** False for a built-in test with literal arguments, which is read without being rendered. */
  hasTemplate = true;
  /** Headrace's own names that templates have asked for. */
  readonly namesRead: string[] = [];
  readonly #called = new Set<string>();
  #varsInCode: readonly string[] | undefined;

  get varsInCode(): readonly string[] {
    return (this.#varsInCode ??= varsWithin(this, this.node.raw_code));
  }

  notes(): Notes {
    const { refs, sources, metrics, functions, depends_on } = this.node;
    return {
      reads: { refs, sources, metrics, functions, depends_on },
      configs: this.layers.map(({ unrendered }) => unrendered),
      called: [...this.#called],
      varsRead: [...(this.varsRead ?? [])],
      varsInCode: this.varsInCode,
    };
  }

  restore({ reads, configs, called, varsRead, varsInCode }: Notes): void {
    Object.assign(this.node, reads);
    for (const settings of configs) this.configure(() => settings);
    for (const id of called) this.#called.add(id);
    this.varsRead = new Set(varsRead);
    this.#varsInCode = varsInCode;
  }

  ref(target: RefArguments): Value {
    this.node.refs.push(target);
    return this.ownRelation();
  }

  source(source: string, table: string): Value {
    this.node.sources.push([source, table]);
    return this.ownRelation();
  }

  metric(name: string[]): Value {
    this.node.metrics.push(name);
    return new Undefined('metric', true);
  }

  override function(names: string[]): Value {
    this.node.functions.push(names);
    return this.ownRelation();
  }

  configure(settings: () => Mapping): void {
    this.layers.push(readLayer(settings(), {}));
  }

  writeMain(): void {}

  writeFile(): void {}

  /** Notes the macros that the node itself names, in dbt's order: an argument's before its call's. */
  override use({ node: { unique_id: id }, value }: Macro): Value {
    const { macros } = this.node.depends_on;
    if (this.depth > 0 || this.#called.has(id)) return value;
    if (!macros.includes(id)) macros.push(id);
    return new WatchedCall(value, () => this.noteCall(id));
  }

  /** Lists a macro after those called so far, and before those that have only been named. */
  noteCall(id: string): void {
    if (this.#called.has(id)) return;
    const { depends_on } = this.node;
    depends_on.macros = unique([...this.#called.add(id), ...depends_on.macros]);
  }

  /** A node that is never run may read a variable that is never set. */
  override missingVar(): Value {
    return null;
  }

  protected override provide(name: string): Value | undefined {
    const value = super.provide(name);
    if (value !== undefined) this.namesRead.push(name);
    return value;
  }
}
