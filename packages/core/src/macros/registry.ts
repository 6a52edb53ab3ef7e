import { type Definition, type HostObject, parseDefinitions, str, toData } from '@headrace/jinja';
import { unique } from '../data/mapping.ts';
import type { Engine } from '../engine/engine.ts';
import type { MacroNode } from '../graph/nodes.ts';
import type { Findings } from '../problems/finding.ts';
import { type ProjectFile, readText } from '../project/files.ts';
import type { Package } from '../project/packages.ts';
import type { Workspace } from '../project/workspace.ts';
import { BUILT_IN_MACROS } from './builtins/index.ts';
import { BUILT_IN, type Macro, MacroScope } from './scope.ts';

const BUILT_IN_FILE = 'macros/built_in.sql';

/** Every macro of a project: the built-in ones, the adapters' and each package's. */
export class MacroRegistry {
  readonly #workspace: Workspace;
  readonly #packages = new Map<string, Map<string, Macro>>([[BUILT_IN, new Map()]]);
  readonly #byId = new Map<string, Macro>();
  readonly #scopes = new Map<Engine, Map<string, MacroScope>>();

  constructor(workspace: Workspace, findings: Findings) {
    this.#workspace = workspace;
    for (const [name, value] of BUILT_IN_MACROS) this.#add(BUILT_IN, BUILT_IN_FILE, name, value);
    for (const { adapter } of workspace.engines) {
      for (const definition of parseDefinitions(adapter.macros ?? '', { file: '' })) {
        this.#add(BUILT_IN, BUILT_IN_FILE, macroName(definition), definition.macro, definition);
      }
    }
    for (const owner of workspace.packages.values()) {
      this.#packages.set(owner.name, new Map());
      for (const file of macroFiles(owner)) {
        findings.attempt({ file: file.file }, () => this.#read(owner, file, findings));
      }
    }
  }

  scope(packageName: string, engine: Engine): MacroScope {
    let scopes = this.#scopes.get(engine);
    if (!scopes) this.#scopes.set(engine, (scopes = new Map()));
    let scope = scopes.get(packageName);
    if (!scope) {
      scope = new MacroScope(this.#packages, this.#workspace.root, packageName, engine.prefixes);
      scopes.set(packageName, scope);
    }
    return scope;
  }

  get(packageName: string, name: string): Macro | undefined {
    return this.#packages.get(packageName)?.get(name);
  }

  byId(id: string): Macro | undefined {
    return this.#byId.get(id);
  }

  all(): Macro[] {
    return [...this.#packages.values()].flatMap((macros) => [...macros.values()]);
  }

  /** The ids of the macros that this one calls by name, as far as its text shows. */
  dependenciesOf({ node, definition }: Macro): string[] {
    const owner = node.package_name === BUILT_IN ? this.#workspace.root.name : node.package_name;
    const scope = this.scope(owner, this.#workspace.engine);
    const called = definition?.calls.map(({ name, literals: [target, namespace] }) => {
      if (name !== 'adapter.dispatch') return scope.findQualified(name);
      return target === undefined ? undefined : scope.tryDispatch(target, namespace ?? null);
    }) ?? [scope.tryDispatch(node.name, BUILT_IN)];
    return unique(
      called.flatMap((macro) => (macro && macro.node !== node ? macro.node.unique_id : [])),
    );
  }

  #read(
    owner: Package,
    { absolutePath, originalPath, file }: ProjectFile,
    findings: Findings,
  ): void {
    for (const definition of parseDefinitions(readText(absolutePath, file), { file })) {
      const name = macroName(definition);
      const twin = this.get(owner.name, name);
      if (!twin) this.#add(owner.name, originalPath, name, definition.macro, definition);
      else {
        findings.add({
          code: 'duplicate_name',
          message: `The macro '${name}' is also defined in ${twin.node.original_file_path}.`,
          hint: 'Rename or remove one of them.',
          file,
          line: definition.line,
        });
      }
    }
  }

  #add(
    packageName: string,
    path: string,
    name: string,
    value: HostObject,
    definition?: Definition,
  ): void {
    const languages = definition?.options.get('supported_languages') ?? ['sql'];
    const node: MacroNode = {
      name,
      resource_type: 'macro',
      package_name: packageName,
      path,
      original_file_path: path,
      unique_id: `macro.${packageName}.${name}`,
      macro_sql: definition?.text ?? '',
      depends_on: { macros: [] },
      description: '',
      meta: {},
      docs: { show: true, node_color: null },
      patch_path: null,
      arguments: [],
      created_at: this.#workspace.invocation.startedAt / 1000,
      supported_languages:
        definition?.tag === 'materialization' ? (toData(languages) as string[]) : null,
    };
    const macro = { node, value, definition };
    this.#packages.get(packageName)!.set(name, macro);
    this.#byId.set(node.unique_id, macro);
  }
}

function macroFiles({ files, settings }: Package): ProjectFile[] {
  const genericTests = files.find(settings['test-paths'], /^generic\/.*\.sql$/i);
  const macros = files.find(settings['macro-paths'], /\.sql$/i);
  return [...new Map([...macros, ...genericTests].map((file) => [file.file, file])).values()];
}

function macroName({ tag, name, options }: Definition): string {
  if (tag === 'materialization')
    return `materialization_${name}_${str(options.get('adapter') ?? 'default')}`;
  return tag === 'test' ? `test_${name}` : name;
}
