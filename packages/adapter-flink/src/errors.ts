// Flink answers with Java stack traces. What a user needs is the innermost cause, and its place.
import { DatabaseError, MASK } from '@headrace/adapter';

const FRAME = /^\s+(?:at [\w$./<>@-]+ ?\(.*|\.\.\. \d+ (?:more|common frames omitted).*)$\n?/gm;
const SUPPRESSED = /^\s+(?:Suppressed|Caused by): .*$\n?/gm;
const ENVELOPE = /<Exception on server side:|End of exception on server side>\]?/g;
const CLASS_NAME = /(?:[a-z]\w*\.)+([A-Z][\w$]*(?:Exception|Error))(: |$)/gm;
const PLACE = /\b(?:from|at) line (\d+), column (\d+)(?: to line \d+, column \d+)?/i;
const PLACE_IN_TEXT = new RegExp(
  `^(?:SQL validation failed\\. )?(?:Error )?${PLACE.source}[:.]\\s*| ${PLACE.source}`,
  'gi',
);
/** Flink's own advice is a setting that loses rows without a word. */
const DROP_NULLS = /You can set job configuration 'table\.exec\.sink\.not-null-enforcer'.*/;
const NULL_ADVICE =
  'A key, such as the columns of a GROUP BY, cannot be NULL: use COALESCE or a filter.';
/** Kafka quotes the word at which a JAAS line went wrong, which is often part of its password. */
const JAAS_WORD = /(?<=(?:for key|control flag) ').*(?=' in JAAS config)/g;

/** The innermost cause that says anything, without classes, frames or the parser's list of tokens. */
export function causeOf(trace: string): string {
  const causes = trace
    .replaceAll('\r', '')
    .replace(FRAME, '')
    .replace(/^\n/gm, '')
    .replace(SUPPRESSED, '')
    .replace(ENVELOPE, '')
    .split(/^Caused by: /m);
  const said = causes.map((cause) =>
    cause
      .replace(CLASS_NAME, '')
      .replace(/\s*Was expecting[^]*/, '')
      .replace(PLACE_IN_TEXT, '')
      .replace(DROP_NULLS, NULL_ADVICE)
      .replace(JAAS_WORD, MASK)
      .trim(),
  );
  return (
    said.findLast(Boolean) ??
    (causes.at(-1)!.replace(CLASS_NAME, '$1').trim() || 'Flink gave no cause.')
  );
}

/** `sql` is the statement as it was given. What Flink saw had `linesBefore` more lines ahead of it. */
export function flinkError(trace: string, sql: string, linesBefore = 0): DatabaseError {
  const [, line, column] = PLACE.exec(trace) ?? [];
  const place = Number(line) > linesBefore && {
    line: Number(line) - linesBefore,
    column: Number(column),
  };
  return new DatabaseError(causeOf(trace), { sql, ...place });
}
