// Reading the columns and keys that a config names.
import type { Column, Dialect } from '@headrace/adapter';
import { fail } from '../../problems/finding.ts';
import { suggestOneOf } from '../../suggest.ts';

/** A config that is one text or a list of them. */
export function listOf(setting: unknown): string[] {
  return [setting ?? []]
    .flat()
    .map(String)
    .filter((text) => text.trim() !== '');
}

/** A config that is one text. One that is unset or blank gives the fallback. */
export function textOf(setting: unknown, fallback = ''): string {
  return listOf(setting).join(', ') || fallback;
}

export function namesOf(columns: readonly { readonly name: string }[]): string[] {
  return columns.map(({ name }) => name);
}

export function unquoted(name: string): string {
  const [, mark, inner] = /^(["`])(.*)\1$/s.exec(name.trim()) ?? [];
  return mark ? inner!.replaceAll(mark + mark, mark) : name.trim();
}

/** Columns, to be found by a name that may be quoted or in another case. */
export class ColumnSet {
  readonly all: readonly Column[];
  readonly #dialect: Dialect;

  constructor(dialect: Dialect, columns: readonly Column[]) {
    this.#dialect = dialect;
    this.all = columns;
  }

  find(name: string): Column | undefined {
    const named = (text: string): Column | undefined => {
      const key = this.#dialect.nameKey(text);
      return this.all.find((column) => this.#dialect.nameKey(column.name) === key);
    };
    return named(name) ?? named(unquoted(name));
  }

  require(name: string, setting: string, which = 'that are written'): Column {
    return (
      this.find(name) ??
      fail({
        code: 'invalid_config',
        message: `${setting} names ${name}, which is not among the columns ${which}.`,
        hint: suggestOneOf(name, namesOf(this.all)),
      })
    );
  }

  /** A column's quoted name. Any other text is taken for SQL. */
  expression(text: string): string {
    const column = this.find(text);
    return column ? this.#dialect.quote(column.name) : text;
  }

  /** The parts of a key. One text may list several columns. */
  keyParts(setting: unknown): string[] {
    return listOf(setting).flatMap((text) => {
      const parts = text.split(',');
      return !this.find(text) && parts.every((part) => this.find(part)) ? parts : [text];
    });
  }

  /** The names in a setting that takes no SQL, whether or not each is among these columns. */
  listed(setting: unknown): string[] {
    return listOf(setting).flatMap((text) => (this.find(text) ? [text] : listOf(text.split(','))));
  }

  /** Those that `others` lacks. */
  without(others: ColumnSet): Column[] {
    return this.all.filter(({ name }) => !others.find(name));
  }
}
