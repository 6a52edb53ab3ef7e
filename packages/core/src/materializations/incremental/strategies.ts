import {
  type Capabilities,
  DEST_ALIAS,
  type Dialect,
  type Incoming,
  type Merge,
  type NodeConfig,
  type PlanAction,
  type Relation,
  SOURCE_ALIAS,
  sqlTokens,
  type Step,
  type TableOperations,
  type TimeWindow,
} from '@headrace/adapter';
import { asMapping, own } from '../../data/mapping.ts';
import type { MacroScope } from '../../macros/scope.ts';
import { fail } from '../../problems/finding.ts';
import { isSlipFor } from '../../suggest.ts';
import { type ColumnSet, listOf, namesOf, textOf, unquoted } from './names.ts';

/** What a strategy writes from. */
interface Write {
  readonly operations: TableOperations;
  readonly dialect: Dialect;
  readonly into: Relation;
  readonly query: string;
  readonly others?: Incoming['others'];
  readonly columns: ColumnSet;
  readonly config: NodeConfig;
  readonly window?: TimeWindow;
  /** Where the engine reads `partition_by` itself: the columns that it names. */
  readonly partitions?: readonly string[];
}

export interface Strategy {
  readonly action: PlanAction;
  readonly summary: string;
  /** The capability that it rests on, with this config. */
  needs(config: NodeConfig): 'merge' | 'replaceRows' | undefined;
  /** The older macro through which dbt writes its statement. */
  readonly innerMacro?: string;
  /** The setting whose values in the batch say which stored rows are deleted. */
  readonly deletesBy?: 'unique_key' | 'partition_by';
  write(write: Write): Step[];
}

function rowsOf({ query, columns, others, config }: Write): Incoming {
  return { query, columns: namesOf(columns.all), others, config };
}

export function predicatesOf(config: NodeConfig): string[] {
  // Some of dbt's adapters have a second name for the table.
  return listOf(config.predicates ?? config.incremental_predicates).map((predicate) =>
    predicate.replace(/\bDBT_INCREMENTAL_TARGET(?=\.)/gi, DEST_ALIAS),
  );
}

function mergeKeySetting(config: NodeConfig): string[] {
  const using = listOf(config.merge_on_using_columns);
  return using.length > 0 ? using : listOf(config.unique_key);
}

export function mergeKey(config: NodeConfig, columns: ColumnSet): string[] {
  return columns
    .keyParts(mergeKeySetting(config))
    .map((part) => columns.require(part, 'unique_key').name);
}

export function updatedColumns(
  columns: ColumnSet,
  only: readonly string[],
  except: readonly string[],
): string[] {
  if (only.length > 0)
    return only.map((name) => columns.require(name, 'merge_update_columns').name);
  const excluded = new Set(except.map((name) => columns.find(name)));
  return namesOf(columns.all.filter((column) => !excluded.has(column)));
}

/**
 * A merge would pass over a misspelt name, and overwrite the column that was meant. Other unknown
 * names may be excluded, as a folder's list need not fit each of its models.
 */
export function refuseMisspeltColumns(config: NodeConfig, known: ColumnSet): void {
  const key = known.listed(mergeKeySetting(config));
  if (key.length === 0) return;
  for (const name of Object.keys(asMapping(config.merge_update_set_expressions) ?? {}))
    known.require(name, 'merge_update_set_expressions', 'of the table or the query');

  const excluded = known.listed(config.merge_exclude_columns);
  for (const name of excluded.filter((each) => !known.find(each))) {
    const meant = updatedColumns(known, [], [...key, ...excluded]).find((column) =>
      isSlipFor(unquoted(name), column),
    );
    if (meant === undefined) continue;
    fail({
      code: 'invalid_config',
      message: `merge_exclude_columns names ${name}, which is no column, and the merge would overwrite ${meant}.`,
      hint: `Did you mean '${meant}'? If not, give this model a list without ${name}.`,
    });
  }
}

/** dbt-athena's conditions call the two sides `src` and `target`. */
function withOurAliases(condition: string, dialect: Dialect): string {
  const aliases: Record<string, string> = { src: SOURCE_ALIAS, target: DEST_ALIAS };
  const tokens = [...sqlTokens(condition, dialect)];
  return tokens.reduceRight((sql, { text, start }, at) => {
    const isQualifier = tokens[at + 1]?.text === '.' && tokens[at - 1]?.text !== '.';
    const alias = isQualifier && own(aliases, text.toLowerCase());
    return alias ? sql.slice(0, start) + alias + sql.slice(start + text.length) : sql;
  }, condition);
}

function mergeOf({ config, columns, dialect }: Write): Merge {
  const key = mergeKey(config, columns);
  const updates = new Map(
    updatedColumns(
      columns,
      columns.listed(config.merge_update_columns),
      columns.listed(config.merge_exclude_columns),
    )
      .filter((name) => !key.includes(name))
      .map((name) => [name, `${SOURCE_ALIAS}.${dialect.quote(name)}`]),
  );
  for (const [name, value] of Object.entries(
    asMapping(config.merge_update_set_expressions) ?? {},
  )) {
    updates.set(columns.find(name)?.name ?? name, textOf(value, 'null'));
  }
  const condition = (clause: string): string =>
    [
      ...listOf(config[`merge_${clause}_condition`]),
      ...listOf(config[`${clause}_condition`]).map((part) => withOurAliases(part, dialect)),
    ]
      .map((part) => `(${part}\n)`)
      .join(' and ');
  return {
    key,
    predicates: predicatesOf(config),
    updates,
    updateCondition: condition('update'),
    insertCondition: condition('insert'),
    deleteCondition: condition('delete') || undefined,
  };
}

function append({ operations, into, columns, query }: Write): Step[] {
  return operations.insert(into, namesOf(columns.all), query);
}

function expressions({ columns }: Write, setting: unknown): string[] {
  return columns.keyParts(setting).map((part) => columns.expression(part));
}

export const STRATEGIES = {
  append: { action: 'append', summary: 'appended', needs: () => undefined, write: append },
  merge: {
    action: 'merge',
    summary: 'merged',
    needs: (config) => (mergeKeySetting(config).length > 0 ? 'merge' : undefined),
    innerMacro: 'get_merge_sql',
    write(write) {
      const merge = mergeOf(write);
      const isAppend = merge.key.length === 0 && !merge.insertCondition;
      return isAppend ? append(write) : write.operations.merge(write.into, rowsOf(write), merge);
    },
  },
  'delete+insert': {
    action: 'merge',
    summary: 'deleted and inserted',
    needs: (config) => (listOf(config.unique_key).length > 0 ? 'replaceRows' : undefined),
    innerMacro: 'get_delete_insert_merge_sql',
    deletesBy: 'unique_key',
    write(write) {
      const { operations, into, config } = write;
      const key = expressions(write, config.unique_key);
      if (key.length === 0) return append(write);
      return operations.replaceRows(into, rowsOf(write), {
        kind: 'keys',
        key,
        predicates: predicatesOf(config),
      });
    },
  },
  insert_overwrite: {
    action: 'overwrite',
    summary: 'overwrote',
    deletesBy: 'partition_by',
    needs: () => 'replaceRows',
    write: (write) =>
      write.operations.replaceRows(write.into, rowsOf(write), {
        kind: 'partitions',
        by:
          write.partitions?.map((name) => write.dialect.quote(name)) ??
          expressions(write, write.config.partition_by),
      }),
  },
  microbatch: {
    action: 'overwrite',
    summary: 'replaced batch',
    needs: () => 'replaceRows',
    write: (write) =>
      write.operations.replaceRows(write.into, rowsOf(write), {
        kind: 'window',
        time: write.columns.expression(textOf(write.config.event_time)),
        window: write.window!,
        predicates: predicatesOf(write.config),
      }),
  },
} satisfies Record<string, Strategy>;

export interface ChosenStrategy {
  readonly name: string;
  /** Absent for a strategy of the project's own. */
  readonly builtIn?: Strategy;
  /** The macro that writes the statement, where a user's macro has a part in it. */
  readonly macro?: string;
}

export function strategyMacroName(strategy: string): string {
  return `get_incremental_${strategy.replace('+', '_')}_sql`;
}

export function chooseStrategy(
  config: NodeConfig,
  capabilities: Capabilities,
  macros: MacroScope,
): ChosenStrategy {
  const asked = textOf(config.incremental_strategy, 'default');
  const name = asked === 'default' ? capabilities.defaultStrategy : asked;
  const builtIn = Object.entries<Strategy>(STRATEGIES).find(([each]) => each === name)?.[1];
  const macro = strategyMacroName(asked);
  const isOwn = [macro, strategyMacroName(name), builtIn?.innerMacro].some(
    (each) => each && macros.isOverridden(each),
  );
  return { name, builtIn, macro: isOwn ? macro : undefined };
}
