import { writeFileSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import type { Pin, Relation, TimeWindow } from '@headrace/adapter';
import {
  allowStepsOver,
  callValue,
  type Evaluation,
  hostFunction,
  type Keywords,
  toValue,
  type Value,
} from '@headrace/jinja';
import { NodeContext } from '../context/node-context.ts';
import { RelationObject } from '../context/relation-object.ts';
import { locateAcross } from '../crossing/locate.ts';
import type { Connection } from '../engine/connection.ts';
import {
  type CodeNode,
  isEphemeral,
  type RefArguments,
  type RefTarget,
  type SourceNode,
} from '../graph/nodes.ts';
import { requireBranches, sourcePin } from '../lake/pins.ts';
import type { Macro } from '../macros/scope.ts';
import { describeBatch } from '../microbatch/schedule.ts';
import { checkNeedsNoEdge, findMetric, findRef, missingRef, missingSource } from '../parse/link.ts';
import { fail } from '../problems/finding.ts';
import { relativePath } from '../project/files.ts';
import type { Run } from '../run/run.ts';
import { cteName } from './ctes.ts';
import { type Input, inputFilter } from './input-filter.ts';
import { sourceExpression } from './source-expression.ts';

/** The second rendering of a node, with real relations and an engine to ask. */
export class ExecuteContext extends NodeContext {
  readonly isExecuting = true;
  readonly run: Run;
  readonly connection: Connection;
  /** The ephemeral models that have been referred to, in order. */
  readonly ephemerals = new Set<CodeNode>();
  /** What stands in for a node in this rendering, by id: data that is not published yet. */
  readonly redirects = new Map<string, Relation>();
  /** SQL that took a table's place in this rendering, with that table's name. */
  readonly standIns = new Map<string, string>();
  /** The inputs that the user has pinned to a state, which may not exist. */
  readonly pinned: Relation[] = [];
  /** The batch of a microbatch model that is being rendered. */
  readonly window?: TimeWindow;
  readonly #overrides = new Map<Macro, Value>();
  readonly #lazy = new Map<string, () => Value>();
  #parents: Set<string> | undefined;

  constructor(run: Run, node: CodeNode, connection: Connection) {
    super(run.project, node);
    this.run = run;
    this.connection = connection;
    this.draft = run.drafts?.of(node);
  }

  ref(target: RefArguments, pin?: Pin): Value {
    const found = this.findRef(target);
    this.#parents ??= new Set(this.node.depends_on.nodes);
    if (!this.#parents.has(found.unique_id)) checkNeedsNoEdge(this.node, `ref('${target.name}')`);
    return this.read(found, pin);
  }

  source(source: string, table: string, pin?: Pin): Value {
    return this.read(this.findSource(source, table), pin);
  }

  override ownRelation(): RelationObject {
    return new RelationObject(this.engine.dialect, this.run.branch.relationOf(this.node));
  }

  findRef(target: RefArguments): RefTarget {
    const found = findRef(this.project, this.node, target);
    return found?.config.enabled ? found : fail(missingRef(this.project, target, found));
  }

  findSource(source: string, table: string): SourceNode {
    const { project, node } = this;
    const found = project.manifest.findSource(source, table, node.package_name);
    return found?.config.enabled ? found : fail(missingSource(project, source, table, found));
  }

  /** Where all of an input's rows are. Staged rows have no history, so a pin passes them by. */
  locate(input: Input, pin?: Pin): RelationObject {
    if (this.#isForeign(input))
      return new RelationObject(this.engine.dialect, locateAcross(this, input, pin));
    if (input.resource_type === 'source') return this.sourceRelation(input);
    const { run } = this;
    const { dialect } = this.engine;
    const id = input.unique_id;
    if (isEphemeral(input)) {
      const identifier = cteName(input, dialect);
      const name = { database: null, schema: null, identifier };
      return new RelationObject(dialect, { ...name, type: 'cte', expression: identifier });
    }
    const staged = pin ? undefined : this.redirects.get(id);
    const relation = staged ?? run.deferred.get(id) ?? run.branch.relationOf(input);
    return new RelationObject(dialect, relation);
  }

  sourceRelation(source: SourceNode): RelationObject {
    const { dialect } = this.engine;
    const relation = this.run.branch.relationOf(source);
    const expression = sourceExpression(this.engine, source, relation);
    const located = new RelationObject(dialect, { ...relation, expression });
    return this.#withPin(source, located, sourcePin(source));
  }

  #isForeign(input: Input): boolean {
    return this.project.engineOf(input) !== this.engine;
  }

  #withPin(input: Input, relation: RelationObject, pin: Pin | undefined): RelationObject {
    if (!pin) return relation;
    requireBranches(this.engine, `Reading ${input.name} at a ${pin.kind}`);
    if (relation.fields.expression !== undefined) {
      const message = `${input.name} is not a table, so it has no ${pin.kind} to read.`;
      fail({ code: 'invalid_pin', message, hint: `Leave out ${pin.kind}.` });
    }
    const pinned = relation.with({ pin });
    this.pinned.push(pinned.toRelation());
    return pinned;
  }

  /** What a `ref` or a `source` gives: as much of the input as this rendering is to read. */
  protected read(input: Input, pin?: Pin): RelationObject {
    if (isEphemeral(input)) this.ephemerals.add(input);
    const relation = this.#withPin(input, this.locate(input, pin), pin);
    const filter = inputFilter(this, input);
    const isRenamed = this.redirects.has(input.unique_id) || this.#isForeign(input);
    if (filter === undefined && !isRenamed) return relation;
    return this.standIn(input, relation.with({ filter }));
  }

  protected standIn(input: Input, relation: RelationObject): RelationObject {
    const { dialect } = this.engine;
    const { identifier, quoting } = this.project.relationOf(input);
    const name = new RelationObject(dialect, { database: null, schema: null, identifier, quoting });
    this.standIns.set(relation.str(), isEphemeral(input) ? cteName(input, dialect) : name.str());
    return relation;
  }

  /** Makes a macro return this value. A name that is no macro's simply has the value. */
  overrideMacro(name: string, value: Value): void {
    const macro = this.macros.findQualified(name);
    if (macro)
      this.#overrides.set(
        macro,
        hostFunction(name, ['*args', '**kwargs'], () => value),
      );
    else this.define(name, value);
  }

  override use(macro: Macro): Value {
    return this.#overrides.get(macro) ?? macro.value;
  }

  override callMacro(name: string, args: Value[] = [], keywords?: Keywords): Evaluation {
    const macro = this.macros.find(name);
    return callValue(macro ? this.use(macro) : this.builtin(name)!, args, keywords, this);
  }

  metric(names: string[]): Value {
    return toValue(findMetric(this.project, this.node, names));
  }

  configure(): void {}

  writeMain(sql: string): void {
    this.node.build_path = this.writeSql('run', sql);
  }

  /** Returns the file's path from the project's folder. */
  writeSql(folder: 'compiled' | 'run', sql: string): string {
    return this.run.target.writeSql(folder, this.node, sql);
  }

  writeFile(path: string, text: string): void {
    const { directory } = this.project.root;
    const absolute = resolve(this.invocation.cwd, path);
    const inProject = relativePath(directory, absolute);
    if (inProject.startsWith('../') || isAbsolute(inProject)) {
      fail({
        code: 'cannot_write',
        message: `A template may not write ${path}, which is outside the project.`,
        hint: `Write below ${directory}.`,
      });
    }
    try {
      writeFileSync(absolute, this.invocation.secrets.maskArtifact(text));
    } catch (error) {
      fail({
        code: 'cannot_write',
        message: (error as Error).message,
        hint: 'Check that the folder exists.',
      });
    }
  }

  /** A variable that is costly to make and seldom read. */
  defineLazily(name: string, make: () => Value): void {
    this.#lazy.set(name, make);
  }

  override builtin(name: string): Value | undefined {
    if (name === 'graph') allowStepsOver(this.run.project.manifest.nodes.size);
    return super.builtin(name);
  }

  protected override provide(name: string): Value | undefined {
    if (name === 'graph') return this.run.graph;
    if (name === 'selected_resources') return [...this.run.selected];
    if (name === 'model') {
      const batch = describeBatch(this.node, this.invocation.startedAt, this.window);
      return toValue({ ...this.node, batch });
    }
    if (name === 'defer_relation') {
      const relation = this.run.inState.get(this.node.unique_id);
      return relation ? new RelationObject(this.engine.dialect, relation) : null;
    }
    return this.#lazy.get(name)?.() ?? super.provide(name);
  }
}
