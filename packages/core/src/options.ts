import type { AnyAdapter } from '@headrace/adapter';
import type { Event } from './events.ts';
import type { BatchResults } from './results.ts';

export const INDIRECT_SELECTIONS = ['eager', 'cautious', 'buildable', 'empty'] as const;
export type IndirectSelection = (typeof INDIRECT_SELECTIONS)[number];

/** What the calling program lends to a command. */
export interface HostOptions {
  /** Adapters that need no installing. Others are found from the project's folder. */
  readonly adapters?: readonly AnyAdapter[];
  /** The package to install for a type, where that is not `@headrace/adapter-<type>`. */
  readonly adapterPackages?: Readonly<Record<string, string>>;
  /** A folder of modules named `<type>.js`, for the types that the project has no adapter for. */
  readonly adapterFolder?: string;
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** What a load from `-` reads. */
  readonly stdin?: AsyncIterable<Uint8Array>;
  /** Aborting cancels the running statements; results are still written. */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: Event) => void;
}

/** dbt's flags in camel case. One left unset falls to `flags:` in dbt_project.yml, then a default. */
export interface ProjectOptions extends HostOptions {
  readonly projectDir?: string;
  readonly profilesDir?: string;
  readonly profile?: string;
  readonly target?: string;
  /** Tables are written on this branch, and read from it where they have it. */
  readonly branch?: string;
  readonly targetPath?: string;
  readonly logPath?: string;
  /** A mapping, or one in YAML. */
  readonly vars?: string | Readonly<Record<string, unknown>>;
  readonly threads?: number;
  readonly warnError?: boolean;
  /** A mapping with `error`, `warn` and `silence`, or one in YAML. */
  readonly warnErrorOptions?: string | Readonly<Record<string, unknown>>;
  readonly writeJson?: boolean;
  /** False neither reads nor writes the parse cache. */
  readonly partialParse?: boolean;
  readonly versionCheck?: boolean;
  /** A folder with the artifacts of an earlier run, for `state:` and its kin, `retry` and `clone`. */
  readonly state?: string;
  /** Read unselected nodes that are not built here from where `deferState`, or else `state`, has them. */
  readonly defer?: boolean;
  readonly deferState?: string;
  /** With `defer`: also those that are built here. */
  readonly favorState?: boolean;
  /** The words that the user typed, for `invocation_args_dict` and run_results.json. */
  readonly invocationCommand?: string;
}

export interface SelectionOptions {
  readonly select?: readonly string[];
  readonly exclude?: readonly string[];
  readonly selector?: string;
  readonly indirectSelection?: IndirectSelection;
  readonly resourceTypes?: readonly string[];
  readonly excludeResourceTypes?: readonly string[];
}

export interface RunOptions extends ProjectOptions, SelectionOptions {
  readonly fullRefresh?: boolean;
  readonly failFast?: boolean;
  readonly storeFailures?: boolean;
  /** Models read no rows from their refs and sources. */
  readonly empty?: boolean;
  /** Models read only this span of time: `3 days`, or a mapping with `start` and `end` in YAML. */
  readonly sample?: string;
  readonly eventTimeStart?: string;
  readonly eventTimeEnd?: string;
  /** Set by `retry`: exactly these nodes, each with the batches that it still has to run. */
  readonly retrying?: ReadonlyMap<string, BatchResults | undefined>;
  /** Set by `plan`. */
  readonly planning?: boolean;
  /** Seeds: also report a sample of each one's rows. */
  readonly show?: boolean;
}

/** With none of these, `load` runs the selected loads of the project. */
export interface LoadOptions extends RunOptions {
  /** Paths or globs from `cwd`, `-` for `stdin`, or the URL of a database. */
  readonly from?: string | readonly string[];
  readonly into?: string;
  readonly mode?: 'append' | 'replace' | 'upsert';
  readonly key?: string | readonly string[];
  readonly sequence?: string;
  /** Any other settings, under the names that they have in YAML. */
  readonly settings?: Readonly<Record<string, unknown>>;
  /** The same as YAML text. `settings` win over it. */
  readonly config?: string;
}

export interface CompileOptions extends RunOptions {
  readonly inline?: string;
  /** False refuses any query that a template makes while it compiles. */
  readonly introspect?: boolean;
  readonly injectEphemeralCtes?: boolean;
}

export interface ShowOptions extends CompileOptions {
  /** SQL that is sent as it stands, with no Jinja. */
  readonly inlineDirect?: string;
  /** Report each change of the result, until `signal` aborts or `limit` changes have come. */
  readonly follow?: boolean;
  /** Five unless set or following; a negative number means every row. */
  readonly limit?: number;
}

export interface OperationOptions extends ProjectOptions {
  readonly macro: string;
  /** A mapping, or one in YAML. */
  readonly args?: string | Readonly<Record<string, unknown>>;
}

export interface CleanOptions extends ProjectOptions {
  /** False lets `clean-targets` reach outside the project. */
  readonly cleanProjectFilesOnly?: boolean;
}

export type Options = Partial<ShowOptions & OperationOptions & CleanOptions>;
