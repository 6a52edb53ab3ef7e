import {
  MASK,
  maskAddresses,
  maskSpellings,
  type Problem,
  SECRET_NAME,
  spellingsOf,
} from '@headrace/adapter';
import { withoutLikelySecrets } from './likely-secrets.ts';

export const SECRET_PREFIX = 'DBT_ENV_SECRET_';
export { MASK };

/** The values that must not appear in anything that Headrace writes. */
export class Secrets {
  readonly #given = new Set<string>();
  #all: string[] = [];
  #isExposed = false;

  add(secret: string): void {
    if (!this.#given.has(secret)) this.#all = spellingsOf(this.#given.add(secret));
  }

  /** Notes text that reached templates, and so may reach compiled SQL and the manifest. */
  noteExposure(text: string): void {
    this.#isExposed ||= this.#all.some((secret) => text.includes(secret));
  }

  isIn(text: string): boolean {
    return this.#all.some((secret) => text.includes(secret));
  }

  mask(text: string): string {
    return maskSpellings(text, this.#all);
  }

  /** A model's table options may hold a password that no profile has told us. */
  maskSql(sql: string): string {
    return maskAddresses(this.mask(sql).replace(SECRET_OPTION, maskOption));
  }

  /** Hides only what templates saw: a password such as `analytics` must not mangle node names. */
  maskArtifact(text: string): string {
    return this.#isExposed ? this.mask(text) : text;
  }

  maskProblem(problem: Problem): Problem {
    const { message, hint, sourceLine } = withoutLikelySecrets(problem);
    return {
      ...problem,
      message: this.maskSql(message),
      hint: hint && this.mask(hint),
      sourceLine: sourceLine && this.maskSql(sourceLine),
    };
  }
}

/** A quote after a backslash ends the text in some dialects only, so what follows it decides. */
const QUOTED = String.raw`(['"])(?:\\\4(?!\s*(?:[,;)}]|$))|\4\4|(?!\4)[^])*\4`;
/** A quoted key that may name a secret, and its text. Beside a dot, either is part of a column's name. */
const SECRET_OPTION = new RegExp(
  String.raw`((?<!\.)(['"])([\w.-]*?(?:${SECRET_NAME.source})[\w.-]*)\2\s*[:=]\s*)${QUOTED}(?!\.")`,
  'gi',
);
const ENDS_AS_SECRET = new RegExp(
  String.raw`(?:${SECRET_NAME.source})(?:or)?d?s?(?:_?(?:key|value|config|json|\d+))?$`,
  'i',
);

function maskOption(option: string, ...[head, , key, quote]: string[]): string {
  return isSecretKey(key!) ? `${head}${quote}${MASK}${quote}` : option;
}

/** A plain word may be a column or a label, such as `token_count`, so its end decides. */
export function isSecretKey(key: string): boolean {
  return (/[.-]/.test(key) ? SECRET_NAME : ENDS_AS_SECRET).test(key);
}
