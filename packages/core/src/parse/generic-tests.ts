import { type Data, hasTags, repr, runSync, toValue } from '@headrace/jinja';
import { readLayer } from '../config/layer.ts';
import { renderGenericTest, testMacroName } from '../compile/generic-test.ts';
import { sqlFileName } from '../data/file-name.ts';
import { toJson } from '../data/json.ts';
import { unique } from '../data/mapping.ts';
import type { CodeNode, Mapping, SourceNode, TestMetadata, TestNode } from '../graph/nodes.ts';
import { isBuiltIn } from '../macros/scope.ts';
import { type Site, within } from '../problems/finding.ts';
import { mapStrings, renderYaml } from '../project/render-yaml.ts';
import { configureNode, draftNode } from './code-node.ts';
import { type ColumnEntry, columnTags } from './columns.ts';
import { contextOn, keptOn } from './engines.ts';
import type { ParseContext } from './parse-context.ts';
import { fqnOf, type Pass } from './pass.ts';
import { type Entry, yamlContext } from './property-files.ts';
import { readTestDefinition, type TestDefinition } from './test-definition.ts';
import { hashTest, nameTest } from './test-names.ts';

export interface TestEntry {
  readonly data: Data | undefined;
  readonly site: Site;
}

/** A node, with the tests that YAML lists for it and for its columns. */
export interface Tested {
  readonly node: CodeNode | SourceNode;
  readonly entry: Entry<unknown>;
  readonly section: string;
  readonly tests: readonly TestEntry[];
  readonly columns: readonly ColumnEntry[];
}

type TestLists = Partial<Record<'tests' | 'data_tests', readonly (Data | undefined)[]>>;

export function testEntries(lists: TestLists, parent: Site): TestEntry[] {
  const entriesOf = (key: keyof TestLists): TestEntry[] =>
    lists[key]?.map((data, index) => ({ data, site: within(parent, key, index) })) ?? [];
  return entriesOf('tests').concat(entriesOf('data_tests'));
}

export function addGenericTests(pass: Pass, tested: Tested): void {
  const add = (test: TestEntry, column?: ColumnEntry): void =>
    pass.findings.attempt(test.site, () => addTest(pass, tested, test, column));
  for (const column of tested.columns)
    for (const test of testEntries(column.data, column.site)) add(test, column);
  for (const test of tested.tests) add(test);
}

/** How a test names its node: in the test's own name, and as a call. */
function targetOf(node: Tested['node']): { label: string; call: string } {
  if (node.resource_type === 'source') {
    return {
      label: `${node.source_name}_${node.name}`,
      call: `source(${repr(node.source_name)}, ${repr(node.name)})`,
    };
  }
  const version = node.resource_type === 'model' ? node.version : null;
  return version === null
    ? { label: node.name, call: `ref(${repr(node.name)})` }
    : { label: `${node.name}_v${version}`, call: `ref(${repr(node.name)}, version='${version}')` };
}

function addTest(
  pass: Pass,
  tested: Tested,
  { data, site }: TestEntry,
  column?: ColumnEntry,
): void {
  const { project } = pass;
  const definition = readTestDefinition(data);
  const node = draftTest(pass, tested, definition, column);
  project.manifest.place(node, site);

  const packageName = tested.entry.owner.name;
  const written =
    definition.config && renderYaml(definition.config, yamlContext(project, packageName), site);
  const settings =
    node.alias === node.name ? written : { ...written, alias: written?.alias ?? node.alias };
  const layers = settings
    ? [readLayer(settings, { ...site, yamlPath: undefined }, { ...settings, ...definition.config })]
    : [];
  const engine = project.engineOf(tested.node);
  const context = contextOn(project, node, engine);
  if (isPlainBuiltIn(context, definition)) readPlainTest(context, tested.node);
  else {
    const macro = context.macros.findQualified(testMacroName(node.test_metadata!));
    if (macro) context.noteCall(macro.node.unique_id);
    runSync(renderGenericTest(context));
  }
  // What the YAML sets beats the defaults that the test's macro gives itself.
  context.layers.push(...layers);
  configureNode(pass, context, [], keptOn(project, engine));

  if (settings) node.raw_code += configCall(settings);
  if (definition.description)
    Object.assign(node, pass.descriptions.render(definition.description, packageName, site));
  if (tested.node.resource_type !== 'source') node.group = tested.node.group;
  project.manifest.add(node, site);
}

function draftTest(
  pass: Pass,
  { node: target, entry, section }: Tested,
  definition: TestDefinition,
  column?: ColumnEntry,
): TestNode {
  const { name: testName, namespace, args, customName } = definition;
  const { dialect } = pass.project.engineOf(target);
  const isSource = target.resource_type === 'source';
  const isQuoted = column?.data.quote ?? (isSource && target.quoting.column);
  const columnName = column && (isQuoted ? dialect.quote(column.data.name) : column.data.name);
  const { label, call } = targetOf(target);
  const kwargs: Mapping = columnName === undefined ? {} : { column_name: columnName };
  Object.assign(kwargs, args, { model: `{{ get_where_subquery(${call}) }}` });
  const metadata: TestMetadata = { name: testName, kwargs, namespace };
  const kind = `${namespace ? `${namespace}_` : ''}${isSource ? 'source_' : ''}${testName}`;
  const { name, shortName } = customName
    ? { name: customName, shortName: customName }
    : nameTest(kind, label, kwargs);
  const node = draftNode(pass.project, {
    type: 'test',
    name,
    id: `${name}.${hashTest(name, metadata)}`,
    fqn: fqnOf(entry.owner.name, entry.file.path, name),
    path: sqlFileName(shortName),
    originalPath: entry.file.originalPath,
    code: `{{ ${testMacroName(metadata)}(**_dbt_generic_test_kwargs) }}`,
    checksum: NO_CHECKSUM,
  });
  node.alias = shortName;
  const tags = (isSource ? target.tags : []).concat(column ? columnTags(column) : []);
  if (tags.length > 0) node.tags = unique(tags);
  return Object.assign(node, {
    column_name: columnName ?? null,
    file_key_name: `${section}.${isSource ? target.source_name : target.name}`,
    attached_node: isSource ? null : target.unique_id,
    test_metadata: metadata,
  });
}

const NO_CHECKSUM = { name: 'none', checksum: '' };
const CALLED_BY_TESTS = ['get_where_subquery', 'ref', 'source'];

/** Most tests are built-in ones with literal arguments, and rendering those would teach nothing. */
function isPlainBuiltIn(
  { macros }: ParseContext,
  { name, namespace, args }: TestDefinition,
): boolean {
  const macro = macros.find(`test_${name}`);
  if (namespace !== null || !macro || !isBuiltIn(macro)) return false;
  if (macros.isOverridden(macro.node.name)) return false;
  if (CALLED_BY_TESTS.some((each) => macros.isOverridden(each))) return false;
  let isLiteral = true;
  mapStrings(args, (text) => (isLiteral &&= !hasTags(text) && !text.includes('(')));
  return isLiteral;
}

function readPlainTest(context: ParseContext, target: Tested['node']): void {
  const { node } = context as { node: TestNode };
  const { name } = node.test_metadata!;
  context.hasTemplate = false;
  node.depends_on.macros.push(`macro.dbt.test_${name}`);
  // dbt renders these two only at run time, so its manifest lacks the call.
  if (name !== 'unique' && name !== 'not_null')
    node.depends_on.macros.push('macro.dbt.get_where_subquery');
  if (target.resource_type === 'source') node.sources.push([target.source_name, target.name]);
  else
    node.refs.push({
      name: target.name,
      package: null,
      version: target.resource_type === 'model' ? target.version : null,
    });
}

function configCall(settings: Mapping): string {
  const pairs = Object.entries(settings).map(
    ([key, value]) => `${key}=${typeof value === 'string' ? toJson(value) : repr(toValue(value))}`,
  );
  return `{{ config(${pairs.join(',')}) }}`;
}
