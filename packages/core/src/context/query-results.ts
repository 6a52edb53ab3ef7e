import type { Cell, LogicalType, Response, Result } from '@headrace/adapter';
import {
  allowStepsOver,
  Decimal,
  Dict,
  Float,
  HostObject,
  PyDate,
  PyDateTime,
  PyTime,
  str,
  toValue,
  Tuple,
  type Value,
} from '@headrace/jinja';
import { cellText } from '../data/cells.ts';
import { fail } from '../problems/finding.ts';
import { AgateTable } from './agate/table.ts';
import { isNothing, optionalText } from './arguments.ts';

export const MAX_FETCHED_ROWS = 1_000_000;

/** Engines have years, such as `infinity` and those before 1, that Python's dates do not. */
const PYTHON_DATE = /^(?!0000)\d{4}-(?!.*BC)/;

function cellValue(cell: Cell, { kind }: LogicalType): Value {
  if (typeof cell === 'number' && kind === 'float') return Decimal.parse(str(new Float(cell)));
  if (cell === null || (typeof cell !== 'object' && typeof cell !== 'string')) return toValue(cell);
  if (typeof cell !== 'string') return cellText(cell);
  if (kind === 'decimal') return Decimal.parse(cell);
  if (kind === 'date' && PYTHON_DATE.test(cell)) return PyDate.fromIso(cell);
  // Nanoseconds stay text, which loses none of them.
  if (/\.\d{7}/.test(cell)) return cell;
  if (kind === 'timestamp' && PYTHON_DATE.test(cell)) return PyDateTime.fromIso(cell);
  return kind === 'time' && !cell.startsWith('24') ? PyTime.fromIso(cell) : cell;
}

export function tableOf({ columns, rows }: Pick<Result, 'columns' | 'rows'>): AgateTable {
  if (rows.length > MAX_FETCHED_ROWS) {
    fail({
      code: 'too_many_rows',
      message: `This query gives more than the ${MAX_FETCHED_ROWS} rows that a template may fetch.`,
      hint: 'Filter or aggregate in the query, or do this work in SQL.',
    });
  }
  allowStepsOver(rows.length);
  return new AgateTable(
    columns.map((column) => column.name),
    rows.map((row) => columns.map(({ type }, at) => cellValue(row[at] ?? null, type))),
  );
}

export const emptyTable = (): AgateTable => new AgateTable([], []);

/** dbt's AdapterResponse. */
export class ResponseObject extends HostObject {
  readonly typeName = 'AdapterResponse';
  readonly response: Response;
  readonly #fields: Dict;

  constructor(response: Response, message = 'OK', code: string | null = null) {
    super();
    this.response = response;
    const { rowsAffected = null, details } = response;
    this.#fields = toValue({
      ...details,
      _message: message,
      code,
      rows_affected: rowsAffected,
    }) as Dict;
  }

  override attribute(name: string): Value | undefined {
    return this.#fields.get(name);
  }

  override str(): string {
    return str(this.#fields.get('_message')!);
  }
}

/** A response that a macro makes up, with no statement behind it. */
export function statedResponse(message?: Value, code?: Value, rows?: Value): ResponseObject {
  const rowsAffected = isNothing(rows) ? undefined : Number(str(rows));
  return new ResponseObject({ rowsAffected }, optionalText(message) ?? '', optionalText(code));
}

/** What `load_result` gives. */
export function storedResult(response: Value, table: Value): Dict {
  const rows = table instanceof AgateTable ? table.rows : [];
  return new Dict([
    ['response', response],
    ['data', rows.map((row) => new Tuple(row))],
    ['table', table],
  ]);
}
