import type { Problem } from '@headrace/adapter';
import type { Dag } from '../graph/dag.ts';
import { isCodeNode, isLoaded, type GraphNode } from '../graph/nodes.ts';
import type { IndirectSelection } from '../options.ts';
import { didYouMean, suggestOneOf } from '../suggest.ts';
import {
  hasOperators,
  invalidSelection,
  parseSelection,
  type Combination,
  type Criterion,
  type Expression,
} from './expression.ts';
import { admitPending, withTests, type Selection } from './indirect.ts';
import { builtInMethods, type ProjectFiles, type SelectorMethod } from './methods.ts';
import type { NamedSelector } from './named-selectors.ts';
import { matchSelectorNames } from './selector-names.ts';
import { searchNameOf } from './names.ts';
import { wantedTypes, type TypeRequest } from './resource-types.ts';

export interface SelectionRequest extends TypeRequest {
  readonly selectors: ReadonlyMap<string, Pick<NamedSelector, 'expression' | 'isDefault'>>;
  readonly files: ProjectFiles;
  readonly projectName: string;
  /** Keeps nodes whose file is blank, as `ls` does. There is nothing to run in them. */
  readonly includeEmpty?: boolean;
  /** These add to the built-in methods, or replace them. */
  readonly methods?: ReadonlyMap<string, SelectorMethod>;
  warn(problem: Problem): void;
}

/** A hint costs a pass over every name, and a script may pass thousands that match nothing. */
const MAX_HINTS = 10;

/** The ids of the nodes that a command is to act on, in the graph's order. */
export function selectNodes(dag: Dag, request: SelectionRequest): Set<string> {
  const types = wantedTypes(request);
  const chosen = new Selector(dag, request).choose();
  const selected = new Set<string>();
  for (const [id, node] of dag.nodes) {
    const isWanted = chosen.has(id) && types.has(node.resource_type);
    if (isWanted && (request.includeEmpty || !isEmpty(node))) selected.add(id);
  }
  return selected;
}

function isEmpty(node: GraphNode): boolean {
  return isCodeNode(node) && !isLoaded(node) && !/\S/.test(node.raw_code);
}

class Selector {
  readonly #dag: Dag;
  readonly #request: SelectionRequest;
  readonly #mode: IndirectSelection;
  readonly #methods: ReadonlyMap<string, SelectorMethod>;
  readonly #named = new Map<string, Selection | 'in progress'>();
  #hintsLeft = MAX_HINTS;

  constructor(dag: Dag, request: SelectionRequest) {
    this.#dag = dag;
    this.#request = request;
    this.#mode = request.indirectSelection ?? 'eager';
    const builtIn = builtInMethods([...dag.nodes.values()], request);
    this.#methods = new Map([...builtIn, ...(request.methods ?? [])]);
  }

  choose(): ReadonlySet<string> {
    const { select = [], exclude = [], selector, selectors } = this.#request;
    const fallback = [...selectors].find(([, { isDefault }]) => isDefault)?.[0];
    const name = selector ?? (select.length + exclude.length === 0 ? fallback : undefined);
    if (name !== undefined) return this.#selector(name).chosen;

    const included = select.length > 0 ? this.#typed(select) : new Set(this.#dag.nodes.keys());
    return exclude.length > 0 ? combine('difference', [included, this.#typed(exclude)]) : included;
  }

  #typed(words: readonly string[]): ReadonlySet<string> {
    const selection = this.#evaluate(parseSelection(words));
    return admitPending(this.#dag, selection, this.#mode).chosen;
  }

  #evaluate(expression: Expression): Selection {
    if (expression.kind === 'criterion') return this.#criterion(expression);
    const parts = expression.parts.map((part) => this.#evaluate(part));
    const selection = combineSelections(expression.kind, parts);
    if (expression.text === undefined) return selection;

    const settled = admitPending(this.#dag, selection, this.#mode);
    if (settled.chosen.size === 0) this.#warnOfNoMatch(expression.text);
    return settled;
  }

  #criterion(criterion: Criterion): Selection {
    let matched: Iterable<string>;
    if (criterion.method === 'selector') {
      const selection = this.#selector(criterion.value);
      // Adding tests once more would bring back those that the selector excludes.
      if (!hasOperators(criterion)) return selection;
      matched = selection.chosen;
    } else {
      matched = Array.from(this.#search(criterion), (node) => node.unique_id);
    }
    const ids = withRelatives(this.#dag, new Set(matched), criterion);
    return withTests(this.#dag, ids, criterion.indirectSelection ?? this.#mode);
  }

  #search({ method, value }: Criterion): Iterable<GraphNode> {
    const [name = '', ...keys] = method.split('.');
    const search = this.#methods.get(name);
    if (search) return search(value, keys);
    const hint = suggestOneOf(name, [...this.#methods.keys(), 'selector']);
    throw invalidSelection(`'${name}' is not a selection method`, hint);
  }

  #selector(pattern: string): Selection {
    const names = matchSelectorNames(pattern, [...this.#request.selectors.keys()]);
    const selections = names.map((name) => {
      const known = this.#named.get(name);
      if (known === 'in progress') {
        const hint = 'Break the loop in selectors.yml.';
        throw invalidSelection(`Selector '${name}' is defined through itself`, hint);
      }
      this.#named.set(name, 'in progress');
      const selection = known ?? this.#evaluate(this.#request.selectors.get(name)!.expression);
      this.#named.set(name, selection);
      return selection;
    });
    return combineSelections('union', selections);
  }

  #warnOfNoMatch(text: string): void {
    const names = this.#hintsLeft-- > 0 ? Array.from(this.#dag.nodes.values(), searchNameOf) : [];
    const hint = didYouMean(text.replace(/^@|^\d*\+|\+\d*$/g, ''), names);
    this.#request.warn({
      code: 'no_nodes_for_selection_criteria',
      message: `The selection criterion '${text}' does not match any enabled nodes`,
      ...(hint && { hint }),
    });
  }
}

function withRelatives(
  dag: Dag,
  ids: ReadonlySet<string>,
  criterion: Criterion,
): ReadonlySet<string> {
  if (criterion.childrensParents) {
    const family = combine('union', [ids, dag.descendants(ids)]);
    return combine('union', [family, dag.ancestors(family)]);
  }
  const { parents, children } = criterion;
  return combine('union', [ids, dag.ancestors(ids, parents), dag.descendants(ids, children)]);
}

function combineSelections(kind: Combination['kind'], parts: readonly Selection[]): Selection {
  if (parts.length === 1) return parts[0]!;
  const chosen = combine(
    kind,
    parts.map((part) => part.chosen),
  );
  const possible = combine(
    kind,
    parts.map((part) => combine('union', [part.chosen, part.pending])),
  );
  return { chosen, pending: combine('difference', [possible, chosen]) };
}

function combine(
  kind: Combination['kind'],
  sets: readonly ReadonlySet<string>[],
): ReadonlySet<string> {
  const [first, ...others] = sets;
  const result = new Set(first);
  for (const other of others) {
    if (kind === 'union') for (const id of other) result.add(id);
    else if (kind === 'difference') for (const id of other) result.delete(id);
    else for (const id of result) if (!other.has(id)) result.delete(id);
  }
  return result;
}
