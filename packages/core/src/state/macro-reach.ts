// What a node's templates may call, including in branches that parsing does not take.
import { unique } from '../data/mapping.ts';
import { type CodeNode, isCodeNode, type GraphNode } from '../graph/nodes.ts';
import type { MacroRegistry } from '../macros/registry.ts';
import type { Macro, MacroScope } from '../macros/scope.ts';
import type { Project } from '../project/project.ts';

const BRANCH = /\b(?:if|for)\b/;
const JINJA = /\{\{.*?\}\}|\{%.*?%\}/gs;
const CALL = /(?<![\w.])\w+(?:\.\w+)?(?=\s*\()/g;

const reaches = new WeakMap<Macro, ReadonlySet<Macro>>();

export function hookTexts({ config }: CodeNode): string[] {
  return (config['pre-hook'] ?? []).concat(config['post-hook'] ?? []).map(({ sql }) => sql);
}

/** The macros that the node calls, and all that those call in turn. */
export function macrosReached(project: Project, node: GraphNode): Set<Macro> {
  if (!isCodeNode(node)) return new Set();
  const { macros } = project;
  const scope = macros.scope(node.package_name, project.engineOf(node));
  const called = unique([
    ...node.depends_on.macros.flatMap((id) => macros.byId(id) ?? []),
    ...[node.raw_code, ...hookTexts(node)].flatMap((text) => macrosInBranches(scope, text)),
  ]);
  return new Set(called.flatMap((each) => [...reachOf(macros, each)]));
}

/** Those that a text with branches names. Any other text calls all that it names. */
export function macrosInBranches(scope: MacroScope, text: string): Macro[] {
  if (!BRANCH.test(text)) return [];
  const names = (text.match(JINJA) ?? []).join('').match(CALL) ?? [];
  return names.map((name) => scope.findQualified(name)).filter((macro) => macro !== undefined);
}

export function reachOf(macros: MacroRegistry, start: Macro): ReadonlySet<Macro> {
  const known = reaches.get(start);
  if (known) return known;
  const reach = new Set([start]);
  for (const macro of reach) {
    for (const id of macros.dependenciesOf(macro)) reach.add(macros.byId(id)!);
  }
  reaches.set(start, reach);
  return reach;
}
