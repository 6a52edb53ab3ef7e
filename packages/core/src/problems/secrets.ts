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
    return maskAddresses(this.mask(sql).replace(SECRET_OPTION, `$1$3${MASK}$3`));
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
const QUOTED = String.raw`(['"])(?:\\\3(?!\s*(?:[,;)}]|$))|\3\3|(?!\3)[^])*\3`;
/** A quoted key with the name of a secret, and the text that it is set to. */
const SECRET_OPTION = new RegExp(
  String.raw`((['"])[\w.-]*?(?:${SECRET_NAME.source})[\w.-]*\2\s*[:=]\s*)${QUOTED}`,
  'gi',
);

export function isSecretKey(key: string): boolean {
  return SECRET_NAME.test(key);
}
