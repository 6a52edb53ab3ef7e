import { HeadraceError } from '@headrace/adapter';
import { didYouMean } from '../suggest.ts';
import { namePattern } from './wildcards.ts';

/** The selectors that a name or a pattern stands for. It is an error if there are none. */
export function matchSelectorNames(pattern: string, names: readonly string[]): string[] {
  if (names.includes(pattern)) return [pattern];
  const expression = namePattern(pattern);
  const matches = names.filter((name) => expression.test(name));
  if (matches.length > 0) return matches;
  throw new HeadraceError({
    code: 'unknown_selector',
    message: `There is no selector named '${pattern}'`,
    hint: didYouMean(pattern, names) ?? 'Define it in selectors.yml.',
  });
}
