import { escapable } from '../limits.ts';
import { fail } from '../errors.ts';
import { truthy } from '../values/compare.ts';
import { Dict } from '../values/dict.ts';
import { expectInteger } from '../values/expect.ts';
import { dumpJson, escapeUnit } from '../values/json.ts';
import { Undefined, type Value } from '../values/model.ts';
import { repr, str } from '../values/print.ts';
import { entriesOf, toList, tryIterate, unpack } from '../values/sequences.ts';
import { filter, textFilter } from './filter.ts';

const NAMED_ENTITIES = new Map(
  Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0' }),
);
const ESCAPES = new Map(
  Object.entries({ '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&#34;', "'": '&#39;' }),
);

function escape(text: string): string {
  return escapable(text).replace(/[&<>"']/g, (character) => ESCAPES.get(character)!);
}

function unescape(text: string): string {
  return text.replace(/&(#\d{1,6}|#x[\da-f]{1,5}|\w+);/gi, (entity, name: string) =>
    name[0] === '#'
      ? String.fromCodePoint(Number(`0${name.slice(1)}`))
      : (NAMED_ENTITIES.get(name) ?? entity),
  );
}

function quote(value: Value): string {
  return encodeURIComponent(escapable(str(value))).replace(
    /[!'()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

const WORD = /^((?:[(<]|&lt;)*)(.*?)((?:[)>.,]|&gt;)*)$/;
const WEB_ADDRESS =
  /^(?:(?:https?:\/\/|www\.)[\w%.-]+|(?:[\w%-]{2,63}\.)+(?:com|net|int|edu|gov|org|info|mil))(?::\d{1,5})?(?:[/?#]\S*)?$/i;
const MAIL_ADDRESS = /^(?:mailto:)?([^@:]+@\w[\w.-]*\.\w+)$/;

const urlize = textFilter(
  ['trim_url_limit?', 'nofollow?', 'target?', 'rel?', 'extra_schemes?'],
  (text, [limit = null, nofollow = false, target = null, rel, schemes]) => {
    const relations = new Set(`${str(rel ?? '')} noopener`.match(/\S+/g));
    if (truthy(nofollow)) relations.add('nofollow');
    let attributes = ` rel="${escape(Array.from(relations).sort().join(' '))}"`;
    if (truthy(target)) attributes += ` target="${escape(str(target))}"`;
    const size = limit === null ? Infinity : expectInteger(limit, 'trim_url_limit');

    function link(word: string): string {
      if (WEB_ADDRESS.test(word)) {
        const address = /^https?:\/\//.test(word) ? word : `https://${word}`;
        const label = word.length > size ? `${word.slice(0, size)}...` : word;
        return `<a href="${address}"${attributes}>${label}</a>`;
      }
      const mailbox = MAIL_ADDRESS.exec(word)?.[1];
      if (mailbox) return `<a href="mailto:${mailbox}">${mailbox}</a>`;
      const isLink = toList(schemes ?? []).some(
        (scheme) => word !== scheme && word.startsWith(str(scheme)),
      );
      return isLink ? `<a href="${word}"${attributes}>${word}</a>` : word;
    }

    return escape(text).replace(/\S+/g, (word) => {
      const [, head, middle, tail] = WORD.exec(word)!;
      return head + link(middle!) + tail;
    });
  },
);

export const htmlFilters = {
  e: textFilter([], escape),
  escape: textFilter([], escape),
  forceescape: textFilter([], escape),
  safe: filter([], str),
  striptags: textFilter([], (text) =>
    unescape(
      text
        .replace(/<!--[^]*?-->|<[^>]*>/g, '')
        .replace(/\s+/g, ' ')
        .trim(),
    ),
  ),
  tojson: filter(['indent?'], (value, [indent]) => {
    const layout = indent == null ? {} : { indent: expectInteger(indent, 'indent') };
    return dumpJson(value, { sortKeys: true, ...layout }).replace(/[<>&']/g, escapeUnit);
  }),
  urlencode: filter([], (value) => {
    if (typeof value === 'string' || !tryIterate(value)) return quote(value).replaceAll('%2F', '/');
    const pairs =
      value instanceof Dict ? value.entries() : toList(value).map((pair) => unpack(pair, 2));
    return Array.from(pairs, (pair) => pair.map(quote).join('='))
      .join('&')
      .replaceAll('%20', '+');
  }),
  urlize,
  xmlattr: filter(['autospace?'], (value, [leadingSpace = true]) => {
    let text = '';
    for (const [key, item] of entriesOf(value)) {
      if (item === null || item instanceof Undefined) continue;
      if (/[\s/>=]/.test(str(key))) fail(`invalid character in the attribute name ${repr(key)}`);
      text += ` ${escape(str(key))}="${escape(str(item))}"`;
    }
    return truthy(leadingSpace) ? text : text.slice(1);
  }),
};
