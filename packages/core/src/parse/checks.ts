// What can be checked only once every node is known.
import { renderRelation } from '@headrace/adapter';
import * as z from 'zod';
import { kindRules } from '../config/kind-rules.ts';
import { findCycles } from '../graph/cycles.ts';
import type { Dag } from '../graph/dag.ts';
import { type CodeNode, isCodeNode, type ModelNode } from '../graph/nodes.ts';
import { builtInMaterialization, materializationNames } from '../materializations/choose.ts';
import { fail, type Finding } from '../problems/finding.ts';
import { validate } from '../problems/validate.ts';
import type { Project } from '../project/project.ts';
import { didYouMean } from '../suggest.ts';
import { nearRef } from './link.ts';
import type { Pass } from './pass.ts';

export function checkGraph(pass: Pass, dag: Dag): void {
  const { project, findings } = pass;
  const { manifest } = project;
  const relations = new Map<string, CodeNode>();
  const groups = new Set(Array.from(manifest.groups.values(), (group) => group.name));
  for (const node of manifest.nodes.values()) {
    if (!isCodeNode(node)) continue;
    const site = manifest.siteOf(node);
    if (node.relation_name !== null || node.resource_type === 'function')
      findings.attempt(site, () => checkRelation(project, node, relations));
    if (node.resource_type === 'test') continue;
    checkKindSettings(pass, node);
    findings.attempt(site, () => checkGroup(pass, node, groups));
    findings.attempt(site, () => checkEngineSettings(project, node));
    if (node.resource_type === 'model') findings.attempt(site, () => checkModel(pass, node));
  }
  for (const cycle of findCycles(dag)) findings.add(describeCycle(project, cycle));
}

function checkRelation(project: Project, node: CodeNode, taken: Map<string, CodeNode>): void {
  if (node.schema === '') {
    fail({
      code: 'invalid_name',
      message: `generate_schema_name gave ${node.name} no schema.`,
      hint: 'Return a name in every branch of the macro.',
    });
  }
  const { name, relations, dialect } = project.engineOf(node);
  // A function may share its name with a table.
  const space = node.resource_type === 'function' ? 'function' : 'relation';
  const key = `${name}\0${space}\0${relations.relationKey(project.relationOf(node))}`;
  const twin = taken.get(key);
  taken.set(key, node);
  if (!twin) return;
  fail({
    code: 'duplicate_relation',
    message: `${node.name} and ${twin.name} (${project.manifest.siteOf(twin).file}) would both be built as ${renderRelation(dialect, project.relationOf(node))}.`,
    hint: 'Give one of them another alias or schema.',
    restsOn: [node.name],
  });
}

function checkKindSettings({ project, configs, findings }: Pass, node: CodeNode): void {
  const { config } = node;
  for (const [key, rule] of Object.entries(kindRules(node) ?? {})) {
    if (config[key] == null) continue;
    findings.attempt(configs.siteOf(config, key) ?? project.manifest.siteOf(node), () => {
      Object.assign(config, validate(z.object({ [key]: rule }), config, {}, 'invalid_config'));
    });
  }
}

function checkGroup(
  { configs }: Pass,
  { config, group }: CodeNode,
  groups: ReadonlySet<string>,
): void {
  if (group === null || groups.has(group)) return;
  fail({
    ...configs.siteOf(config, 'group'),
    code: 'group_not_found',
    message: `There is no group named '${group}'.`,
    restsOn: [group],
    hint: didYouMean(group, groups) ?? 'Declare it under groups: in a YAML file.',
    near: [group],
  });
}

function checkEngineSettings(project: Project, node: CodeNode): void {
  const { modelConfig } = project.engineOf(node).adapter;
  if (modelConfig)
    validate(modelConfig, node.config, project.manifest.siteOf(node), 'invalid_config');
}

function checkModel(pass: Pass, node: ModelNode): void {
  const { project, configs } = pass;
  if (node.access === 'public' && node.config.materialized === 'ephemeral') {
    fail({
      code: 'invalid_config',
      message: `${node.name} is ephemeral, so it cannot be public.`,
      hint: 'Make it a view.',
    });
  }
  const materialized = node.config.materialized!;
  const hint = likelyMaterialization(project, node, materialized);
  if (hint)
    fail({
      ...configs.siteOf(node.config, 'materialized'),
      code: 'invalid_config',
      message: `There is no materialization named '${materialized}'.`,
      hint,
      near: [materialized],
    });
  warnOfDeprecation(pass, node);
}

/** An unknown name that is like no other may be another engine's, and is refused only if selected. */
function likelyMaterialization(
  project: Project,
  node: ModelNode,
  name: string,
): string | undefined {
  if (builtInMaterialization(project.engineOf(node), name)) return undefined;
  const known = materializationNames(project, node);
  return known.includes(name) ? undefined : didYouMean(name, known);
}

function warnOfDeprecation({ project, findings }: Pass, node: ModelNode): void {
  if (node.deprecation_date === null || Date.parse(node.deprecation_date) > Date.now()) return;
  findings.warn({
    ...project.manifest.siteOf(node),
    code: 'deprecated_model',
    message: `${node.name} passed its deprecation date, ${node.deprecation_date}.`,
    hint: 'Disable or remove it.',
  });
}

function describeCycle({ manifest }: Project, cycle: readonly string[]): Finding {
  const nodes = cycle.map((id) => manifest.nodes.get(id)!);
  const next = nodes[1]!.name;
  return {
    ...manifest.siteOf(nodes[0]!),
    code: 'dependency_cycle',
    message: `These read each other in a circle: ${nodes.map((node) => node.name).join(' -> ')}.`,
    hint: 'Remove one of these refs. A model reads its own table with {{ this }}.',
    near: nearRef(next),
  };
}
