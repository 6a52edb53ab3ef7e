import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasTags } from '@headrace/jinja';
import { sha256 } from '../data/hash.ts';
import { toJson } from '../data/json.ts';
import { asList, asMapping, unique } from '../data/mapping.ts';
import type { GraphNode, Mapping, SeedNode } from '../graph/nodes.ts';
import { isBuiltIn } from '../macros/scope.ts';
import { Findings } from '../problems/finding.ts';
import type { Project } from '../project/project.ts';
import type { Entry, StateManifest } from './artifacts.ts';
import { isSame, withUnixLineEnds } from './canonical.ts';
import { checkContract, isContractModified } from './contracts.ts';
import { isDefinitionModified, isSourceMoved } from './definitions.ts';
import { macrosReached } from './macro-reach.ts';
import { varDigestOf } from './var-digest.ts';

export const ASPECTS = [
  'body',
  'configs',
  'relation',
  'persisted_descriptions',
  'macros',
  'contract',
  'vars',
] as const;
/** `definition` is all that is left, and has no selector of its own. */
export type Aspect = (typeof ASPECTS)[number] | 'definition';

const RELATION_KEYS = ['database', 'schema', 'alias'];
/** A source's `loaded_at_field` is part of its definition, where a query may override it. */
const UNCOMPARED_KEYS = new Set([...RELATION_KEYS, 'tags', 'group', 'loaded_at_field']);

/** The project, held against the manifest of an earlier run. */
export class Comparison {
  readonly #project: Project;
  readonly #state: StateManifest;
  readonly #entries = new Map<GraphNode, Entry>();
  #areContractsChecked = false;

  constructor(project: Project, state: StateManifest) {
    this.#project = project;
    this.#state = state;
  }

  isNew(node: GraphNode): boolean {
    return !this.#state.nodes.has(node.unique_id);
  }

  isModified(node: GraphNode, aspect: Aspect): boolean {
    if (aspect === 'macros') return this.#areMacrosModified(node);
    const old = this.#state.nodes.get(node.unique_id);
    if (!old) return true;
    const now = this.#entryOf(node);
    switch (aspect) {
      case 'body':
        if (node.resource_type === 'seed') return this.#isSeedModified(node, old);
        // A generic test's code is made up, and its id already holds its arguments.
        return !now.test_metadata && !isSame(now.raw_code, old.raw_code);
      case 'configs':
        return configKeys(now, old).some((key) => isSettingModified(now, old, key));
      case 'relation':
        if (node.resource_type === 'source') return isSourceMoved(now, old);
        return RELATION_KEYS.some((key) => isSettingModified(now, old, key));
      case 'persisted_descriptions':
        return !isSame(persistedDocs(now, now), persistedDocs(old, now));
      case 'contract':
        return node.resource_type === 'model' && isContractModified(now, old);
      case 'vars':
        return varDigestOf(old) !== undefined && varDigestOf(old) !== varDigestOf(now);
      case 'definition':
        return isDefinitionModified(now, old);
    }
  }

  /** Reports every breaking change, including to models that are gone. */
  checkContracts(): void {
    if (this.#areContractsChecked) return;
    this.#areContractsChecked = true;
    const findings = new Findings();
    for (const [id, old] of this.#state.nodes) {
      const node = this.#project.manifest.nodes.get(id);
      const broken = findings.attempt({}, () =>
        checkContract(this.#project, node && this.#entryOf(node), old),
      );
      if (broken) findings.add(broken);
    }
    findings.throwIfAny();
  }

  /** The node as it would be read back from a manifest. */
  #entryOf(node: GraphNode): Entry {
    let entry = this.#entries.get(node);
    if (!entry) this.#entries.set(node, (entry = JSON.parse(toJson(node)) as Entry));
    return entry;
  }

  #areMacrosModified(node: GraphNode): boolean {
    const { macros: before, nodes } = this.#state;
    const { macros, packages } = this.#project;
    for (const macro of macrosReached(this.#project, node)) {
      const { unique_id: id, macro_sql: text } = macro.node;
      // dbt keeps the white space that a `-` in the first or last tag strips.
      if (!isBuiltIn(macro) && !isSame(text, before.get(id)?.macro_sql.trim())) return true;
    }
    // An override that was deleted leaves its callers with another macro.
    const called = new Set(
      asList(asMapping(nodes.get(node.unique_id)?.depends_on)?.macros) as string[],
    );
    for (const id of called) {
      const old = before.get(id);
      if (old && packages.has(old.package_name) && !macros.byId(id)) return true;
      for (const inner of old?.depends_on.macros ?? []) called.add(inner);
    }
    return false;
  }

  #isSeedModified(seed: SeedNode, old: Entry): boolean {
    const isUnchanged = isSame(seed.checksum, old.checksum);
    if (seed.checksum.name === 'path') {
      if (isUnchanged) {
        this.#project.invocation.warn({
          ...this.#project.manifest.siteOf(seed),
          code: 'seed_exceeds_limit_same_path',
          message: `The seed ${seed.name} is over 1 MiB, so a change to its contents is not seen.`,
          hint: 'Select it by name when it has changed.',
        });
      }
      return !isUnchanged;
    }
    if (isUnchanged) return false;
    const text = withUnixLineEnds(
      readFileSync(join(seed.root_path, seed.original_file_path), 'utf8'),
    );
    const checksum = asMapping(old.checksum)?.checksum;
    // A byte order mark counts, though `trim` takes it for white space.
    const spellings = [text.trim(), text.trimEnd()].flatMap((each) => [
      each,
      each.replaceAll('\n', '\r\n'),
    ]);
    return spellings.every((each) => sha256(each) !== checksum);
  }
}

/** Unit tests have no `unrendered_config`, and their config is not compared. */
function writtenConfig(entry: Entry): Mapping {
  return asMapping(entry.unrendered_config) ?? {};
}

function configKeys(now: Entry, old: Entry): string[] {
  const keys = unique([now, old].flatMap((entry) => Object.keys(writtenConfig(entry))));
  return keys.filter((key) => !UNCOMPARED_KEYS.has(key));
}

function isSettingModified(now: Entry, old: Entry, key: string): boolean {
  const [written, before] = [writtenConfig(now)[key], writtenConfig(old)[key]];
  // Hooks add up, and only the last layer's are listed as written.
  if (isSame(written, before))
    return key.endsWith('-hook') && !isSame(now.config[key], old.config[key]);
  // Tools differ in which settings they list here, and in whether they render them first.
  const isRewritten = [written, before].every((each) => hasTags(toJson(each ?? null)));
  if (!isRewritten && key in now.config && isSame(now.config[key], old.config[key])) return false;
  return !(isSame(now.raw_code, old.raw_code) && followsTarget(now, key));
}

/** A `config()` call is recorded by its values, which may differ by the target alone. */
function followsTarget({ raw_code: code }: Entry, key: string): boolean {
  if (typeof code !== 'string') return false;
  const settings = code.matchAll(/[(,]\s*(\w+)\s*=(?!=)((?:(?!,\s*\w+\s*=(?!=)|\}\}|%\}).)*)/gs);
  return [...settings].some(([, name, value]) => name === key && /\btarget\s*[.[]/.test(value!));
}

function persistedDocs({ description, columns }: Entry, { config }: Entry): unknown {
  const persists = asMapping(config.persist_docs) ?? {};
  const described = Object.entries(persists.columns ? (asMapping(columns) ?? {}) : {});
  return [
    persists.relation ? description : null,
    Object.fromEntries(described.map(([name, column]) => [name, asMapping(column)?.description])),
  ];
}
