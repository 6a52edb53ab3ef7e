// The steps that every node with code goes through: drafted, rendered, configured, named.
import { renderRelation } from '@headrace/adapter';
import { compileTemplate, hasTags, runSync, type Template, toValue } from '@headrace/jinja';
import { DEFAULT_CONFIGS } from '../config/defaults.ts';
import type { Layer } from '../config/layer.ts';
import { optionalText } from '../context/arguments.ts';
import { NameTable } from '../context/name-table.ts';
import { sha256 } from '../data/hash.ts';
import { asMapping, own, unique } from '../data/mapping.ts';
import {
  type CodeNode,
  type Config,
  isEphemeral,
  isRefTarget,
  type Mapping,
} from '../graph/nodes.ts';
import { defaultAlias, defaultDatabase, defaultSchema } from '../macros/builtins/naming.ts';
import type { Site } from '../problems/finding.ts';
import type { Project } from '../project/project.ts';
import { hookTexts } from '../state/macro-reach.ts';
import { recordVars } from '../state/var-digest.ts';
import type { Notes, ParseContext } from './parse-context.ts';
import type { Pass } from './pass.ts';
import type { Renderings } from './renderings.ts';

export interface Draft<T extends CodeNode['resource_type']> {
  readonly type: T;
  readonly name: string;
  /** After `<type>.<package>.`; the name unless given. */
  readonly id?: string;
  readonly fqn: string[];
  readonly path: string;
  readonly originalPath: string;
  readonly code: string;
  readonly checksum?: CodeNode['checksum'];
}

type Drafted<T> = Omit<Extract<CodeNode, { resource_type: 'analysis' }>, 'resource_type'> & {
  resource_type: T;
};

/** Shared between nodes, so replaced and never changed in place. */
const UNSET = {
  list: [],
  mapping: {},
  docs: { show: true, node_color: null },
  contract: { enforced: false, alias_types: true, checksum: null },
};

export function checksumOf(content: string): CodeNode['checksum'] {
  return { name: 'sha256', checksum: sha256(content) };
}

export function noReads(): Notes['reads'] {
  return {
    refs: [],
    sources: [],
    metrics: [],
    functions: [],
    depends_on: { macros: [], nodes: [] },
  };
}

export function draftNode<const T extends CodeNode['resource_type']>(
  project: Project,
  draft: Draft<T>,
): Drafted<T> {
  const { type, name, fqn, code } = draft;
  const config = DEFAULT_CONFIGS[type];
  const { refs, sources, metrics, functions, depends_on } = noReads();
  return {
    database: project.engine.description.database,
    schema: project.engine.description.schema,
    name,
    resource_type: type,
    package_name: fqn[0]!,
    path: draft.path,
    original_file_path: draft.originalPath,
    unique_id: `${type}.${fqn[0]}.${draft.id ?? name}`,
    fqn,
    alias: name,
    checksum: draft.checksum ?? checksumOf(code),
    config,
    tags: UNSET.list,
    description: '',
    columns: UNSET.mapping,
    meta: UNSET.mapping,
    group: null,
    docs: UNSET.docs,
    patch_path: null,
    build_path: null,
    unrendered_config: UNSET.mapping,
    created_at: project.invocation.startedAt / 1000,
    relation_name: null,
    raw_code: code,
    doc_blocks: UNSET.list,
    language: 'sql',
    refs,
    sources,
    metrics,
    functions,
    depends_on,
    compiled_path: null,
    contract: UNSET.contract,
  };
}

/** A function of its own, so that the result does not keep a whole context alive. */
function lazyTemplate(code: string, { file, line }: Site): () => Template {
  let compiled: Template | undefined;
  return () =>
    (compiled ??= compileTemplate(code, file === undefined ? undefined : { file, line }));
}

/** Renders a node's own text, for its `config()` calls and what it reads. */
export function renderOnce(context: ParseContext, site: Site, earlier?: Renderings): void {
  const { node, project } = context;
  if (!hasTags(node.raw_code)) return;
  const template = lazyTemplate(node.raw_code, site);
  project.manifest.templates.set(node, template);
  const render = (): void => void runSync(template().render(context));
  if (earlier) earlier.recallOr(context, render);
  else render();
}

/** Settles the config, and all that follows from it. `layers` are weaker than `config()` calls. */
export function configureNode(
  { configs }: Pass,
  context: ParseContext,
  layers: readonly Layer[],
  imposed: readonly Layer[] = [],
): void {
  const { node } = context;
  const { config, unrendered_config } = configs.resolve(
    node.resource_type,
    node.fqn,
    [...layers, ...context.layers],
    imposed,
  );
  if (node.resource_type === 'test') settleStorage(config);
  node.config = config;
  node.unrendered_config = unrendered_config;
  if (config.tags?.length) {
    // dbt lists the tags from a properties file last.
    const sooner = layers.some(({ settings }) => settings.tags)
      ? configs.resolve(node.resource_type, node.fqn, context.layers).config.tags!
      : [];
    node.tags = unique([...node.tags, ...sooner, ...config.tags]);
  }
  node.meta = config.meta ?? {};
  node.group = config.group ?? null;
  if (config.docs) node.docs = asMapping(config.docs)!;
  if (config.contract) node.contract = { ...asMapping(config.contract), checksum: null };
  if (context.hasTemplate || Object.keys(unrendered_config).length > 0)
    recordVars(context, context.varsInCode);
  nameNode(context);
  if (!isRefTarget(node)) return;
  // What a hook reads is a dependency too.
  for (const sql of hookTexts(node)) runSync(context.render(sql));
}

/** `store_failures_as` decides `store_failures`, and follows from it when it is not set. */
function settleStorage(config: Config): void {
  const { store_failures: stores, store_failures_as: kind } = config;
  if (kind != null) config.store_failures = kind !== 'ephemeral';
  else if (stores != null) config.store_failures_as = stores ? 'table' : 'ephemeral';
}

function hasRelation({ node, invocation }: ParseContext): boolean {
  if (node.resource_type !== 'test') return isRefTarget(node) && !isEphemeral(node);
  return Boolean(node.config.store_failures ?? invocation.flag('store_failures', false));
}

export function nameNode(context: ParseContext): void {
  const { node, engine, project, macros } = context;
  const { config } = node;
  const database = (config.database ?? null) as string | null;
  const schema = (config.schema ?? null) as string | null;
  const alias = (config.alias ?? null) as string | null;
  const version = node.resource_type === 'model' ? node.version : null;
  const isSnapshot = node.resource_type === 'snapshot';
  node.database =
    (isSnapshot && (config.target_database as string | null)) ||
    (macros.isRewritten('generate_database_name')
      ? generateName(context, 'generate_database_name', database)
      : defaultDatabase(database, engine));
  node.schema =
    (isSnapshot && (config.target_schema as string | null)) ||
    (macros.isRewritten('generate_schema_name')
      ? (generateName(context, 'generate_schema_name', schema) ?? '')
      : defaultSchema(schema, engine));
  node.alias = macros.isRewritten('generate_alias_name')
    ? (generateName(context, 'generate_alias_name', alias) ?? node.name)
    : defaultAlias(alias, node.name, version);
  if (hasRelation(context)) {
    node.relation_name = renderRelation(engine.dialect, project.relationOf(node));
  }
}

function generateName(context: ParseContext, macro: string, custom: string | null): string | null {
  const { node } = context;
  const view = new NameTable('node', (key) =>
    key in node ? toValue(own(node as Mapping, key)) : undefined,
  );
  return optionalText(runSync(context.callMacro(macro, [custom, view])))?.trim() || null;
}
