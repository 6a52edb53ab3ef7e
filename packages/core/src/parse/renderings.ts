// Spares a node its first rendering, if an earlier parse has done the very same one.
import { HostObject, repr, toValue } from '@headrace/jinja';
import { sha256 } from '../data/hash.ts';
import { toJson } from '../data/json.ts';
import { survivesJson } from '../data/plain-data.ts';
import type { Project } from '../project/project.ts';
import type { ParseCache } from './cache.ts';
import type { Notes, ParseContext } from './parse-context.ts';

/**
 * Names whose values follow from the key, or whose use counts in `Invocation.uses`. A rendering
 * that reads any other, such as `env_var`, `model` or `modules`, is done every time.
 */
const STEADY_NAMES = new Set(
  `adapter api column config database dbt_version diff_of_two_dicts exceptions execute fromjson
  fromyaml graph local_md5 log metric print project_name ref render schema set set_strict source
  target this tojson toyaml validation var zip zip_strict`.split(/\s+/),
);

/** A datetime without a zone is in this one. Asking `Intl` for its name would slow each start. */
function localZone(): string {
  const offsets = ['2025-01-01', '2025-07-01'].map((day) => new Date(day).getTimezoneOffset());
  return `${process.env.TZ} ${offsets.join()}`;
}

/** All that a rendering depends on, apart from its own node. */
function surroundingsOf(project: Project): string {
  const { engines, packages, macros, root, quoting, invocation } = project;
  return [
    localZone(),
    toJson([quoting, root.settings.dispatch]),
    engines.map(({ name, adapter, profile, prefixes, targetValue }) => [
      name,
      adapter.version,
      prefixes,
      repr(targetValue),
      // Templates see a profile's secrets only through `target`.
      invocation.secrets.mask(toJson(profile)),
    ]),
    Array.from(packages.keys(), (name) => {
      const vars = Object.fromEntries(project.varsOf(name));
      return [name, repr(toValue(vars)), toJson(vars)];
    }),
    macros.all().map(({ node }) => [node.unique_id, node.macro_sql]),
  ]
    .flat(3)
    .join('\0');
}

/** A var that is a Dict is one object for all nodes, so one node could change it for the next. */
function isRepeatable({ namesRead, varsRead, vars, results }: ParseContext): boolean {
  const values = [...(varsRead ?? [])].map((name) => vars.get(name) ?? null);
  return (
    results.size === 0 &&
    namesRead.every((name) => STEADY_NAMES.has(name)) &&
    values.every((value) => value instanceof HostObject || survivesJson(value))
  );
}

export class Renderings {
  readonly #cache: ParseCache;
  /** Absent if they hold a secret. */
  readonly #surroundings: string | undefined;

  constructor(project: Project, cache: ParseCache) {
    this.#cache = cache;
    const text = surroundingsOf(project);
    this.#surroundings = project.invocation.secrets.isIn(text) ? undefined : sha256(text);
  }

  /** Leaves the context and its node as `render` would. */
  recallOr(context: ParseContext, render: () => void): void {
    const { node, project, engine, invocation } = context;
    if (this.#surroundings === undefined) return render();
    const place = toJson([node.unique_id, engine.name, project.relationOf(node)]);
    const slot = this.#cache.slot<Notes>(this.#surroundings + place + node.raw_code);
    if (slot?.found) return context.restore(slot.found);
    const { uses } = invocation;
    render();
    if (invocation.uses === uses && isRepeatable(context)) slot?.keep(context.notes());
  }
}
