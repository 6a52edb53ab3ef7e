import type { NodeContext } from '../context/node-context.ts';
import { sha256 } from '../data/hash.ts';
import { toJson } from '../data/json.ts';
import { asMapping, unique } from '../data/mapping.ts';
import type { Mapping } from '../graph/nodes.ts';
import type { MacroRegistry } from '../macros/registry.ts';
import type { Macro } from '../macros/scope.ts';
import { canonical } from './canonical.ts';
import { hookTexts, macrosInBranches, reachOf } from './macro-reach.ts';

/** Also within JSON, where a quote has a backslash before it. */
const VAR_CALL = /\b(?:has_)?var\s*\(\s*(?:var_name\s*=\s*)?\\?["']([^"'\\]+)/g;

const macroVars = new WeakMap<Macro, readonly string[]>();

export function varsNamedIn(text: string): string[] {
  const names: string[] = [];
  for (let call; (call = VAR_CALL.exec(text));) names.push(call[1]!);
  return names;
}

/** The vars that a template names, itself or through a macro in a branch that was not taken. */
export function varsWithin({ project, macros }: NodeContext, text: string): string[] {
  const inMacros = unique(macrosInBranches(macros, text)).map((each) =>
    varsReached(project.macros, each),
  );
  return unique(varsNamedIn(text).concat(...inMacros));
}

/**
 * Records one digest of the vars that a node reads: those that parsing saw it read, and those that
 * its code, config and macros name. It goes in `config_call_dict`, which dbt's schema leaves open
 * and which dbt neither shows nor compares.
 */
export function recordVars(context: NodeContext, inCode: readonly string[]): void {
  const { node, project, vars, invocation } = context;
  const { macros } = project;
  const names = new Set(
    inCode.concat(
      [...(context.varsRead ?? [])],
      varsNamedIn(toJson(node.unrendered_config)),
      ...hookTexts(node).map((sql) => varsWithin(context, sql)),
      ...node.depends_on.macros.map((id) => varsReached(macros, macros.byId(id)!)),
    ),
  );
  if (names.size === 0) return;

  const readings: string[] = [];
  for (const name of names) {
    // A secret is masked first, so that the digest cannot be used to guess it.
    const value = vars.has(name) ? invocation.secrets.mask(canonical(vars.get(name))) : 'unset';
    for (const inner of varsNamedIn(value)) names.add(inner);
    readings.push(`${name}=${value}`);
  }
  const digest = sha256([node.unique_id, ...readings.toSorted()].join('\n'));
  Object.assign(node, { config_call_dict: { headrace_vars: digest } });
}

/** Undefined for a node that reads no var, and in a manifest that dbt wrote. */
export function varDigestOf(entry: Mapping): unknown {
  return asMapping(entry.config_call_dict)?.headrace_vars;
}

function varsReached(macros: MacroRegistry, macro: Macro): readonly string[] {
  let names = macroVars.get(macro);
  if (!names) {
    names = unique([...reachOf(macros, macro)].flatMap(({ node }) => varsNamedIn(node.macro_sql)));
    macroVars.set(macro, names);
  }
  return names;
}
