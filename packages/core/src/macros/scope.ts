import type { Definition, HostObject } from '@headrace/jinja';
import { NameTable } from '../context/name-table.ts';
import type { NodeContext } from '../context/node-context.ts';
import type { MacroNode } from '../graph/nodes.ts';
import { fail } from '../problems/finding.ts';
import type { Package } from '../project/packages.ts';

export const BUILT_IN = 'dbt';

export interface Macro {
  readonly node: MacroNode;
  readonly value: HostObject;
  /** Absent for a macro that is written in TypeScript. */
  readonly definition?: Definition;
}

export type MacrosByPackage = ReadonlyMap<string, ReadonlyMap<string, Macro>>;

export function isBuiltIn(macro: Macro): boolean {
  return macro.node.package_name === BUILT_IN;
}

const isUsers = (macro: Macro | undefined): boolean => macro !== undefined && !isBuiltIn(macro);

/** The macros as the nodes of one package see them on one engine. */
export class MacroScope {
  readonly #packages: MacrosByPackage;
  readonly #root: Package;
  readonly #prefixes: readonly string[];
  /** The packages in which a bare name is looked for. */
  readonly #searchOrder: readonly string[];
  readonly #found = new Map<string, Macro | null>();
  readonly #overridden = new Map<string, boolean>();
  readonly #dispatched = new Map<string | null, Map<string, Macro | undefined>>();

  constructor(packages: MacrosByPackage, root: Package, own: string, prefixes: readonly string[]) {
    this.#packages = packages;
    this.#root = root;
    this.#prefixes = prefixes;
    this.#searchOrder = [...new Set([own, root.name, BUILT_IN])];
  }

  find(name: string): Macro | undefined {
    let macro = this.#found.get(name);
    if (macro === undefined) {
      macro = this.#first(this.#searchOrder, [name]) ?? this.#alias(name) ?? null;
      this.#found.set(name, macro);
    }
    return macro ?? undefined;
  }

  /** Takes `name` or `package.name`. */
  findQualified(name: string): Macro | undefined {
    if (!name.includes('.')) return this.find(name);
    const [packageName, member] = name.split('.');
    return this.#inPackage(packageName!, member!);
  }

  /** A package's name, as in `dbt_utils.star`. */
  namespace(name: string, context: NodeContext): HostObject | undefined {
    if (!this.#packages.get(name)?.size) return undefined;
    return new NameTable(`package ${name}`, (member) => {
      const macro = this.#inPackage(name, member);
      return macro && context.use(macro);
    });
  }

  tryDispatch(name: string, namespace: string | null): Macro | undefined {
    let dispatched = this.#dispatched.get(namespace);
    if (!dispatched) this.#dispatched.set(namespace, (dispatched = new Map()));
    if (!dispatched.has(name)) {
      const names = this.#prefixes.map((prefix) => `${prefix}__${name}`);
      const found = this.#first(this.#dispatchOrder(namespace), names);
      // An adapter may improve on a package's default, but not on what anyone else has written.
      const isDefault = found?.node.unique_id === `macro.${namespace}.default__${name}`;
      const adapted = this.#prefixes.map((prefix) => `${prefix}__${namespace}__${name}`);
      dispatched.set(name, (isDefault && this.#first([BUILT_IN], adapted)) || found);
    }
    return dispatched.get(name);
  }

  dispatch(name: string, namespace: string | null): Macro {
    return (
      this.tryDispatch(name, namespace) ??
      fail({
        code: 'dispatch_failed',
        message: `No macro implements '${name}' in ${this.#dispatchOrder(namespace).join(', ')}.`,
        hint: `Define ${this.#prefixes[0]}__${name} or default__${name}.`,
      })
    );
  }

  /** Whether a user's macro has taken the place of a built-in one, by its name or by dispatch. */
  isOverridden(name: string): boolean {
    let answer = this.#overridden.get(name);
    if (answer === undefined) {
      answer = isUsers(this.find(name)) || isUsers(this.tryDispatch(name, BUILT_IN));
      this.#overridden.set(name, answer);
    }
    return answer;
  }

  /** Whether a user or the adapter has written this built-in macro anew. */
  isRewritten(name: string): boolean {
    return this.isOverridden(name) || this.tryDispatch(name, BUILT_IN)?.definition !== undefined;
  }

  /** A `{% materialization %}` block. A package's counts only if core has none of that name. */
  materialization(name: string, includePackages: boolean): Macro | undefined {
    const others = [...this.#packages.keys()].filter((each) => each !== BUILT_IN);
    const packages = includePackages ? [this.#root.name, ...others] : [this.#root.name];
    for (const prefix of this.#prefixes) {
      const macro = this.#first(packages, [`materialization_${name}_${prefix}`]);
      if (macro) return macro;
    }
    return undefined;
  }

  names(): string[] {
    return this.#searchOrder.flatMap((each) => [...(this.#packages.get(each)?.keys() ?? [])]);
  }

  #dispatchOrder(namespace: string | null): readonly string[] {
    if (namespace === null) return this.#searchOrder;
    const configured = this.#root.settings.dispatch.find(
      (entry) => entry.macro_namespace === namespace,
    );
    if (configured?.search_order.length) return configured.search_order;
    return this.#packages.has(namespace) ? [this.#root.name, namespace] : this.#searchOrder;
  }

  #inPackage(packageName: string, name: string): Macro | undefined {
    const macro = this.#packages.get(packageName)?.get(name);
    return macro ?? (packageName === BUILT_IN ? this.#alias(name) : undefined);
  }

  /** A built-in default already speaks the engine's dialect, so `<engine>__x` means `default__x`. */
  #alias(name: string): Macro | undefined {
    const [prefix] = this.#prefixes;
    const general = name.replace(`${prefix}__`, 'default__').replace(`_${prefix}`, '_default');
    return this.#packages.get(BUILT_IN)?.get(general);
  }

  #first(packages: readonly string[], names: readonly string[]): Macro | undefined {
    for (const packageName of packages) {
      for (const name of names) {
        const macro = this.#packages.get(packageName)?.get(name);
        if (macro) return macro;
      }
    }
    return undefined;
  }
}
