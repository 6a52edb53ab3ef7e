import type { Template } from '@headrace/jinja';
import { append } from '../multimap.ts';
import { fail, type Site } from '../problems/finding.ts';
import type { NamedSelector } from '../selection/named-selectors.ts';
import { didYouMean } from '../suggest.ts';
import {
  type DocNode,
  type GraphNode,
  type GroupNode,
  isRefTarget,
  type RefArguments,
  type RefTarget,
  type SourceNode,
} from './nodes.ts';

/** The nodes of a project, and the rules by which a name finds one. */
export class Manifest {
  /** The enabled ones, by id. */
  readonly nodes = new Map<string, GraphNode>();
  readonly disabled = new Map<string, GraphNode[]>();
  readonly docs = new Map<string, DocNode>();
  readonly groups = new Map<string, GroupNode>();
  selectors: ReadonlyMap<string, NamedSelector> = new Map();
  /** Each is compiled at its first use and then kept, since that costs as much as a rendering. */
  readonly templates = new Map<GraphNode, () => Template>();
  /** Those of the databases that loads read. */
  readonly passwords = new Map<GraphNode, string>();
  readonly #rootName: string;
  readonly #sites = new Map<GraphNode, Site>();
  readonly #refTargets = new Map<string, RefTarget[]>();
  readonly #sources = new Map<string, SourceNode[]>();

  constructor(rootName: string) {
    this.#rootName = rootName;
  }

  /** Where the user wrote the node. */
  siteOf(node: GraphNode): Site {
    return this.#sites.get(node) ?? {};
  }

  place(node: GraphNode, site: Site): void {
    this.#sites.set(node, site);
  }

  add(node: GraphNode, site: Site): void {
    this.place(node, site);
    if (node.config.enabled) this.#checkUnique(node);
    if (isRefTarget(node)) append(this.#refTargets, node.name, node);
    if (node.resource_type === 'source')
      append(this.#sources, `${node.source_name}.${node.name}`, node);
    if (node.config.enabled) this.nodes.set(node.unique_id, node);
    else append(this.disabled, node.unique_id, node);
  }

  disable(node: GraphNode): void {
    node.config = { ...node.config, enabled: false };
    this.nodes.delete(node.unique_id);
    append(this.disabled, node.unique_id, node);
  }

  /** The node that a `ref` means. It is a disabled one only when no enabled one fits. */
  findRef(ref: RefArguments, fromPackage: string, preferOwn = false): RefTarget | undefined {
    const candidates = this.refTargetsNamed(ref.name).filter((node) => {
      if (ref.package !== null && node.package_name !== ref.package) return false;
      if (node.resource_type !== 'model') return ref.version === null;
      return String(node.version) === String(ref.version ?? node.latest_version);
    });
    const order = preferOwn ? [fromPackage, this.#rootName] : [this.#rootName, fromPackage];
    return choose(candidates, order, ref.name);
  }

  findSource(source: string, table: string, fromPackage: string): SourceNode | undefined {
    const name = `${source}.${table}`;
    return choose(this.#sources.get(name) ?? [], [this.#rootName, fromPackage], name);
  }

  refTargetsNamed(name: string): readonly RefTarget[] {
    return this.#refTargets.get(name) ?? [];
  }

  suggestRef(name: string): string | undefined {
    return didYouMean(name, this.#refTargets.keys());
  }

  suggestSource(name: string): string | undefined {
    return didYouMean(name, this.#sources.keys());
  }

  #checkUnique(node: GraphNode): void {
    const sharesRefName = (other: RefTarget): boolean =>
      other.config.enabled &&
      other.package_name === node.package_name &&
      other.resource_type !== node.resource_type;
    const twin =
      this.nodes.get(node.unique_id) ??
      (isRefTarget(node) ? this.#refTargets.get(node.name)?.find(sharesRefName) : undefined);
    if (!twin) return;
    fail({
      ...this.siteOf(node),
      code: 'duplicate_name',
      message: `The name '${node.name}' is also taken by a ${twin.resource_type.replace('_', ' ')} in ${this.siteOf(twin).file}.`,
      hint:
        node.resource_type === 'test'
          ? "Remove one of them, or give it a 'name:' of its own."
          : 'Rename, disable or remove one of them.',
    });
  }
}

function choose<T extends GraphNode>(
  candidates: readonly T[],
  packages: readonly string[],
  name: string,
): T | undefined {
  if (candidates.length < 2) return candidates[0];
  const enabled = candidates.filter((node) => node.config.enabled);
  for (const packageName of packages) {
    const preferred = enabled.find((node) => node.package_name === packageName);
    if (preferred) return preferred;
  }
  if (enabled.length < 2) return enabled[0] ?? candidates[0];
  return fail({
    code: 'ambiguous_ref',
    message: `'${name}' is in several packages: ${enabled.map((node) => node.package_name).join(', ')}.`,
    hint: `Name the package, as in ref('${enabled[0]!.package_name}', '${name}').`,
    near: [name],
  });
}
