// A secret comes back in an error or a log as it was sent, which is seldom as it was written.

export const MASK = '*****';

/** Below this, a secret's base64 is short enough to occur by chance. */
const SHORTEST_IN_BASE64 = 8;

const hex = (character: string, width: number): string =>
  character.charCodeAt(0).toString(16).padStart(width, '0');
const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const inJsonWithout = (characters: RegExp) => (text: string) =>
  inJson(text).replace(characters, (each) => `\\u${hex(each, 4)}`);
// By way of bytes, since half a surrogate pair would throw.
const inUrl = (text: string): string => encodeURIComponent(Buffer.from(text).toString());
const inStrictUrl = (text: string): string =>
  inUrl(text).replace(/[!'()*]/g, (each) => `%${hex(each, 2).toUpperCase()}`);

const ESCAPES: readonly ((text: string) => string)[] = [
  (text) => text,
  inJson,
  // As Python, Go and Jinja write JSON.
  inJsonWithout(/[\u0080-\uffff]/g),
  inJsonWithout(/[<>&]/g),
  inJsonWithout(/[<>&'\u0080-\uffff]/g),
  // In the string literals of SQL and of Python.
  (text) => text.replaceAll("'", "''"),
  (text) => text.replace(/['\\]/g, '$&$&'),
  (text) => text.replace(/['\\]/g, '\\$&'),
  (text) => inJson(text).replaceAll('\\"', '"').replaceAll("'", "\\'"),
  inUrl,
  inStrictUrl,
  (text) => inStrictUrl(text).replaceAll('%2F', '/'),
  (text) => new URLSearchParams({ '': text }).toString().slice(1),
];

/** What the base64 of a longer text must hold, for each place at which the secret may start. */
function inBase64(secret: string): string[] {
  const size = Buffer.byteLength(secret);
  if (size < SHORTEST_IN_BASE64) return [];
  return [0, 1, 2].map((before) =>
    Buffer.from(' '.repeat(before) + secret)
      .toString('base64')
      .slice(Math.ceil((before * 4) / 3), Math.floor(((before + size) * 4) / 3)),
  );
}

/** Each way to write these secrets. The longest is first, so that none leaves a part showing. */
export function spellingsOf(secrets: Iterable<string>): string[] {
  const escaped = (texts: string[]): string[] => [
    ...new Set(texts.flatMap((text) => ESCAPES.map((escape) => escape(text)))),
  ];
  const given = [...new Set(secrets)].filter((secret) => secret.trim() !== '');
  // Twice, as for a literal in a statement in a request.
  return [...escaped(escaped(given)), ...given.flatMap(inBase64)].toSorted(
    (a, b) => b.length - a.length,
  );
}

export function maskSpellings(text: string, spellings: readonly string[]): string {
  return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, MASK), text);
}

export function maskSecrets(text: string, secrets: Iterable<string>): string {
  return maskSpellings(text, spellingsOf(secrets));
}

/** A `%` that starts no escape stands for itself. */
export function percentDecoded(part: string): string {
  return part.replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
    Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
  );
}

/** Found anywhere in the name of a setting whose value is a secret. */
export const SECRET_NAME =
  /passw|passphrase|pwd|secret(?!ar)|token(?!i[sz])|jaas|authorization|credential(?!s?[._-](?:provider|source))|user[.-]info|(?:api|access|account|private|keystore)[._-]?key/i;

/** A switch such as `tokens.enabled` is none, and would mask each `true` in the output. */
export function isSecretSetting(name: string, value: string): boolean {
  return SECRET_NAME.test(name) && !/^(?:true|false)$/i.test(value);
}

const LOGIN = String.raw`(?:password|pwd|token|secret|signature|\bsig)\s*=\s*`;
const LOGINS_IN_TEXT = [
  String.raw`${LOGIN}(?:'([^']+)'|"([^"]+)"|\{((?:[^}]|\}\})+)\}|([^\s&;]+))`,
  // Where semicolons part the settings, a value may hold spaces and `&`.
  String.raw`;\s*\w*?${LOGIN}([^;]+)`,
  String.raw`://[^:/@]*:([^/]+)@`,
  String.raw`jdbc:oracle:\w+:[^/@]*/(.+)@`,
].map((source) => new RegExp(source, 'gi'));

/** The passwords in a URL or a connection string, as they are written and as they are meant. */
export function passwordsIn(text: string): string[] {
  const written = LOGINS_IN_TEXT.flatMap((pattern) =>
    Array.from(text.matchAll(pattern), (match) => match.slice(1).find(Boolean)!),
  );
  return [...new Set(written.flatMap((each) => [each, percentDecoded(each)]))];
}

/** Between quotes, a JDBC address may hold spaces. */
const ADDRESS = /(?<=['"])jdbc:[^'"\n]+|(?:jdbc:|:\/\/)[^'"\s]+/g;

function maskLogin(login: string, ...groups: (string | undefined)[]): string {
  const password = groups.find(Boolean)!;
  const start = login.lastIndexOf(password);
  return login.slice(0, start) + MASK + login.slice(start + password.length);
}

/** Hides the passwords of the URLs in some text. A mask on a host of that name would betray one. */
export function maskAddresses(text: string): string {
  return text.replace(ADDRESS, (url) =>
    LOGINS_IN_TEXT.reduce((rest, pattern) => rest.replace(pattern, maskLogin), url),
  );
}
