import { type Dialect, sqlTokens } from '@headrace/adapter';

/** What a user's SQL does to state that Headrace keeps track of. */
export interface Effects {
  /** It may leave settings or temporary tables in the session. */
  changesSession: boolean;
  changesCatalog: boolean;
  changesComments: boolean;
  /** Whether a transaction is open afterwards, if the SQL says. */
  inTransaction?: boolean;
  /** It is one `begin`, `commit` or `rollback` and nothing else. */
  onlyControlsTransaction: boolean;
}

const SPARES_SESSION =
  /^(?:select|with|from|values|describe|show|explain|\(|insert|update|delete|merge|truncate|grant|revoke|comment|analyze)$/;
const OPENS = /^(?:begin|start)$/;
const CLOSES = /^(?:commit|rollback|end|abort)$/;
const CATALOG_CHANGE =
  /^(?:(?:create|drop|alter)\b.*\b(?:table|view|schema|database)|attach|detach|import|call|rename)\b/;
const OPENING_WORDS = 5;
/** With none of these, `alter table` leaves every relation its name and its comment. */
const RELISTS = new Set([
  'rename',
  'swap',
  'replace',
  'exchange',
  'schema',
  'comment',
  'set',
  'reset',
  'unset',
]);

function changesCatalog(words: readonly string[]): boolean {
  if (words[0] === 'alter' && words[1] === 'table') return words.some((word) => RELISTS.has(word));
  return CATALOG_CHANGE.test(words.slice(0, OPENING_WORDS).join(' '));
}

export function effectsOf(sql: string, dialect: Dialect): Effects {
  const openings: string[][] = [[]];
  for (const { text } of sqlTokens(sql, dialect)) {
    const words = openings.at(-1)!;
    if (text === ';') openings.push([]);
    else if (words.length < OPENING_WORDS || words[0] === 'alter') words.push(text.toLowerCase());
  }
  const statements = openings.filter((words) => words.length > 0);
  const verbs = statements.map((words) => words[0]!);
  const control = verbs.findLast((verb) => OPENS.test(verb) || CLOSES.test(verb));
  return {
    changesSession: verbs.some((verb) => !SPARES_SESSION.test(verb)),
    changesCatalog: statements.some(changesCatalog),
    changesComments: verbs.includes('comment'),
    inTransaction: control === undefined ? undefined : OPENS.test(control),
    onlyControlsTransaction: control !== undefined && verbs.length === 1,
  };
}
