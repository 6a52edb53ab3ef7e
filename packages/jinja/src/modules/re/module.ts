import { fail } from '../../errors.ts';
import { escapable } from '../../limits.ts';
import { callValue } from '../../runtime/evaluation.ts';
import { hostFunction, hostModule } from '../../runtime/host.ts';
import { expectString } from '../../values/expect.ts';
import { getAttribute } from '../../values/lookup.ts';
import type { HostObject, Value } from '../../values/model.ts';
import { integerOr } from '../arguments.ts';
import { FLAG_LETTERS, FLAGS } from './flags.ts';
import { Pattern } from './pattern.ts';

const CACHE_SIZE = 512;

export function reModule(): HostObject {
  const cache = new Map<string, Pattern>();

  function compile(pattern: Value, flagsArgument: Value | undefined): Pattern {
    const flags = integerOr(flagsArgument, 'flags', 0);
    if (pattern instanceof Pattern) {
      if (flags === 0) return pattern;
      fail('cannot process flags argument with a compiled pattern');
    }
    const source = expectString(pattern, 'pattern');
    const key = `${flags} ${source}`;
    if (cache.size >= CACHE_SIZE) cache.clear();
    const compiled = cache.get(key) ?? new Pattern(source, flags);
    cache.set(key, compiled);
    return compiled;
  }

  /** The module's function for a pattern's method: the pattern comes first and the flags last. */
  function shortcut(name: string, ...parameters: string[]): [string, HostObject] {
    const all: string[] = ['pattern', ...parameters, 'flags?'];
    return [
      name,
      hostFunction(name, all, (args, context) => {
        const given = parameters.map((_, index) => args[index + 1] ?? null);
        const pattern = compile(args[0] ?? null, args[all.length - 1]);
        return callValue(getAttribute(pattern, name), given, undefined, context);
      }),
    ];
  }

  return hostModule('re', {
    ...FLAGS,
    ...Object.fromEntries(
      Object.entries(FLAG_LETTERS).map(([letter, flag]) => [letter.toUpperCase(), flag]),
    ),
    NOFLAG: 0,
    ...Object.fromEntries([
      ...['search', 'match', 'fullmatch', 'findall', 'finditer'].map((name) =>
        shortcut(name, 'string'),
      ),
      ...['sub', 'subn'].map((name) => shortcut(name, 'repl', 'string', 'count?')),
      shortcut('split', 'string', 'maxsplit?'),
    ]),
    compile: hostFunction('compile', ['pattern', 'flags?'], ([pattern, flags]) =>
      compile(pattern, flags),
    ),
    escape: hostFunction('escape', ['pattern'], ([text]) =>
      escapable(expectString(text, 'pattern')).replace(/[()[\]{}?*+\-|^$\\.&~# \t-\r]/g, '\\$&'),
    ),
    purge: hostFunction('purge', [], () => {
      cache.clear();
      return null;
    }),
  });
}
