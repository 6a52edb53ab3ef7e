// Which engine a node is parsed for, and what is checked of that choice.
import type { Layer } from '../config/layer.ts';
import type { Engine } from '../engine/engine.ts';
import type { CodeNode, GraphNode } from '../graph/nodes.ts';
import type { Finding, Site } from '../problems/finding.ts';
import { engineNamed, isStorageEngine } from '../project/engines.ts';
import type { Project } from '../project/project.ts';
import { suggestOneOf } from '../suggest.ts';
import { noReads, renderOnce } from './code-node.ts';
import { ParseContext } from './parse-context.ts';
import type { Pass } from './pass.ts';

/** A context for a drafted node, which is put on this engine until its config is settled. */
export function contextOn(project: Project, node: CodeNode, engine: Engine): ParseContext {
  if (project.engines.length > 1) {
    node.config = { ...node.config, engine: engine.name };
    node.database = engine.description.database;
    node.schema = engine.description.schema;
  }
  return new ParseContext(project, node);
}

/** The layer that keeps a node on an engine, whatever a config tree says. */
export function keptOn({ engines }: Project, { name }: Engine): Layer[] {
  return engines.length > 1 ? [{ settings: { engine: name }, unrendered: {}, site: {} }] : [];
}

interface Rendering {
  readonly context: ParseContext;
  /** The engine that the node's config names, as far as its text was rendered. */
  readonly picked: Engine;
  readonly failure?: { readonly error: unknown };
}

/**
 * Renders a node's text for its engine. The text itself may name that engine, so it is rendered
 * again if the first guess was wrong. `layers` are those of its YAML.
 */
export function renderForEngine(
  { project, configs, renderings }: Pass,
  node: CodeNode,
  layers: readonly Layer[],
  site: Site,
): Omit<Rendering, 'picked'> {
  const pick = (own: readonly Layer[]): Engine =>
    project.engines.length === 1
      ? project.engine
      : engineNamed(
          project.namedEngines,
          configs.resolve(node.resource_type, node.fqn, [...layers, ...own]).config.engine,
        );
  const renderOn = (engine: Engine): Rendering => {
    const context = contextOn(project, node, engine);
    try {
      if (node.language === 'sql') renderOnce(context, site, renderings);
      return { context, picked: pick(context.layers) };
    } catch (error) {
      return { context, picked: pick(context.layers), failure: { error } };
    }
  };
  const renderAgain = (engine: Engine): Rendering => {
    Object.assign(node, noReads());
    return renderOn(engine);
  };

  const guess = pick([]);
  const first = renderOn(guess);
  let { picked } = first;
  if (picked === guess) {
    if (!first.failure || project.engines.length === 1) return first;
    // The text may have failed before its `config()`, on a macro that only its own engine has.
    picked =
      project.engines.find((each) => each !== guess && renderAgain(each).picked === each) ?? guess;
  }
  const last = renderAgain(picked);
  // A choice that reads `target` could go back and forth, so the first one stands.
  if (last.picked !== picked) last.context.layers.push(...keptOn(project, picked));
  return last;
}

/** What is wrong with the node's `engine`, if the target does not have it. */
export function unknownEngine(
  { engine, namedEngines }: Project,
  node: GraphNode,
): Finding | undefined {
  const name = node.config.engine as string | null | undefined;
  if (name == null || namedEngines.has(name) || isStorageEngine(namedEngines, name))
    return undefined;
  const { target } = engine;
  return {
    code: 'engine_not_found',
    message: `${node.name} is on the engine '${name}', which the target ${target.name} does not have.`,
    hint:
      namedEngines.size > 1
        ? suggestOneOf(name, [...namedEngines.keys()])
        : `Add '${name}' under engines: of that target, in ${target.site.file}.`,
    near: [`'${name}'`, `"${name}"`],
  };
}

/** Reports each unknown engine. True if there is none. */
export function checkEngineNames({ project, configs, findings }: Pass): boolean {
  const { manifest } = project;
  const reported = new Set<string>();
  for (const node of manifest.nodes.values()) {
    const finding = unknownEngine(project, node);
    if (!finding) continue;
    const site = configs.siteOf(node.config, 'engine') ?? manifest.siteOf(node);
    // One line of a config tree may place a thousand models.
    const place = JSON.stringify(site);
    if (!reported.has(place)) findings.add({ ...site, ...finding });
    reported.add(place);
  }
  return reported.size === 0;
}
