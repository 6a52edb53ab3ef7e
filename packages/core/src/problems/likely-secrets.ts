// A file that fails to load has not yet told us its secrets, so they are known only by their looks.
import { MASK, type Problem } from '@headrace/adapter';

const LIKELY_NAME = String.raw`(?:\bpass|\bsig|signature|pwd|pass(?:word|wd|phrase)\w*|(?:secret|token|credential|authorization|(?:api|access|account|private|client|secret)[._-]?key)\w*|connection_string|jaas\.config|user[.-]info)`;
const ONLY_A_VARIABLE = String.raw`["']?\{\{\s*env_var\([^,)]*\)\s*\}\}["']?\s*$`;
/** The rest of the line after a setting with such a name, and the password in a URL. */
const LIKELY_SECRET = new RegExp(
  String.raw`(?=\S)(?<=${LIKELY_NAME}["']?\s*[:=]\s*)(?!${ONLY_A_VARIABLE}).+|(?<=:)(?<=://[^/\s:]*:).+(?=@)|(?<=/)(?<=jdbc:oracle:[^/\s]*/).+(?=@)`,
  'gi',
);
/** Headers of any name may be logins. */
const INLINE_HEADERS = /(?<=headers["']?:\s*\{).+/;
const PROFILES_FILE = /(?:^|[\\/])profiles\.yml$/;
/** These quote the text that they could not read. */
const QUOTING_CODE = /^(?:invalid_yaml|template_)/;
const QUOTED_OR_WORD = /(?<=(['"]))[^'"\s]*\w[^'"\s]*(?=\1)|(?<=!<).+(?=>)|\w{4,}/g;

export function withoutLikelySecrets(problem: Problem): Problem {
  const { code, file = '', message, sourceLine } = problem;
  if (!sourceLine || !/\.ya?ml$/i.test(file)) return problem;
  const hidden: string[] = [];
  const hide = (text: string): string => {
    hidden.push(text);
    return MASK;
  };
  // In a profile that is not YAML, nothing tells a key from a piece of a password.
  const isUnreadable = code === 'invalid_yaml' && PROFILES_FILE.test(file);
  const shown = sourceLine
    .replace(isUnreadable ? /\S.*/ : INLINE_HEADERS, hide)
    .replace(LIKELY_SECRET, hide);
  const unquote = (piece: string): string =>
    hidden.some((text) => text.includes(piece)) ? MASK : piece;
  return {
    ...problem,
    message: QUOTING_CODE.test(code) ? message.replace(QUOTED_OR_WORD, unquote) : message,
    sourceLine: shown,
  };
}
