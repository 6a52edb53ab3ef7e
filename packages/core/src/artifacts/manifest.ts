import { md5 } from '../data/hash.ts';
import { toJson } from '../data/json.ts';
import { type GraphNode, isCodeNode, type Mapping, type ResourceType } from '../graph/nodes.ts';
import { CACHE_FILE } from '../parse/cache.ts';
import type { ParsedProject } from '../parse/parse-project.ts';
import { artifactMetadata, artifactTime } from './metadata.ts';
import type { TargetFolder } from './target-folder.ts';

type Entries = Iterable<readonly [string, unknown]>;

const SECTIONS: Partial<Record<ResourceType, string>> = {
  source: 'sources',
  exposure: 'exposures',
  metric: 'metrics',
  semantic_model: 'semantic_models',
  saved_query: 'saved_queries',
  unit_test: 'unit_tests',
  function: 'functions',
};

/** Fields that core gives a node for its own ease, and that dbt's schema forbids for that kind. */
const FORBIDDEN: Partial<Record<ResourceType, readonly string[]>> = {
  seed: ['language', 'refs', 'sources', 'metrics', 'functions', 'compiled_path', 'contract'],
  semantic_model: ['sources', 'metrics', 'meta', 'tags'],
  saved_query: ['sources', 'metrics', 'meta'],
};

export function manifestEntry(node: GraphNode): Mapping {
  if (node.resource_type === 'load') return manifestEntry({ ...node, resource_type: 'seed' });
  // The metrics that a metric reads show in its `type_params` and its edges alone.
  if (node.resource_type === 'metric') return { ...node, metrics: [] };
  const forbidden = FORBIDDEN[node.resource_type];
  if (!forbidden) return node;
  const entry: Mapping = Object.fromEntries(
    Object.entries(node).filter(([key]) => !forbidden.includes(key)),
  );
  return node.resource_type === 'seed'
    ? { ...entry, depends_on: { macros: node.depends_on.macros } }
    : { ...entry, description: entry.description || null };
}

/** The enabled nodes under the keys that the manifest and the `graph` variable have for them. */
export function nodeSections({
  manifest,
}: ParsedProject): Record<string, [id: string, entry: Mapping][]> {
  const names = ['nodes', ...Object.values(SECTIONS)];
  const sections = Object.fromEntries(
    names.map((name): [string, [string, Mapping][]] => [name, []]),
  );
  manifest.nodes.forEach((node, id) => {
    sections[SECTIONS[node.resource_type] ?? 'nodes']!.push([id, manifestEntry(node)]);
  });
  return { ...sections, groups: [...manifest.groups] };
}

export function manifestMetadata({ invocation, root, engine, quoting }: ParsedProject): Mapping {
  return {
    ...artifactMetadata(invocation, 'manifest/v12'),
    project_name: root.name,
    project_id: md5(root.name),
    user_id: null,
    send_anonymous_usage_stats: false,
    adapter_type: engine.adapter.type,
    quoting: { ...quoting, column: null },
    run_started_at: artifactTime(invocation.startedAt),
  };
}

export function writeManifest(project: ParsedProject, target: TargetFolder): void {
  target.writeArtifact('manifest.json', manifestPieces(project));
  const cached = project.cache.changedText();
  if (cached !== undefined) target.writeArtifact(CACHE_FILE, [cached]);
}

/** One piece for each node: the whole can be longer than a string may be. */
function* manifestPieces(project: ParsedProject): Generator<string> {
  const { manifest, macros, dag } = project;
  const ids = [...manifest.nodes.keys()];
  const sections: Record<string, Entries> = {
    ...nodeSections(project),
    macros: macros
      .all()
      .map((macro) => [
        macro.node.unique_id,
        { ...macro.node, depends_on: { macros: macros.dependenciesOf(macro) } },
      ]),
    docs: manifest.docs,
    selectors: Array.from(manifest.selectors, ([name, selector]) => [name, selector.manifestEntry]),
    disabled: Array.from(manifest.disabled, ([id, nodes]) => [id, nodes.map(manifestEntry)]),
    parent_map: ids.map((id) => [id, dag.parents(id).toSorted()]),
    child_map: ids.map((id) => [id, dag.children(id).toSorted()]),
    group_map: groupMembers(project),
  };
  yield `{"metadata":${toJson(manifestMetadata(project))}`;
  for (const [name, entries] of Object.entries(sections)) {
    yield `,"${name}":{`;
    let separator = '';
    for (const [key, value] of entries) {
      yield `${separator}${JSON.stringify(key)}:${toJson(value)}`;
      separator = ',';
    }
    yield '}';
  }
  yield '}\n';
}

function groupMembers({ manifest }: ParsedProject): Entries {
  const members = new Map(
    Array.from(manifest.groups.values(), ({ name }): [string, string[]] => [name, []]),
  );
  for (const [id, node] of manifest.nodes) {
    const group = isCodeNode(node) ? node.group : node.config.group;
    if (group) members.get(group)?.push(id);
  }
  return members;
}
