/** Shorter names are often one letter apart by design. */
const SHORTEST_WITH_SLIPS = 4;

/** A hint that names the candidate closest to a mistyped word, if any is close enough. */
export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let closest: string | undefined;
  let tooFar = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - typed.length) >= tooFar) continue;
    const distance = editDistance(typed, candidate.toLowerCase());
    if (distance < tooFar) [closest, tooFar] = [candidate, distance];
  }
  return closest === undefined ? undefined : `Did you mean '${closest}'?`;
}

/** A hint for a word that must come from a short list. */
export function suggestOneOf(word: string, choices: readonly string[]): string {
  return didYouMean(word, choices) ?? `Use one of: ${choices.join(', ')}.`;
}

/** Stricter than a hint, to which `created_at` is close to `updated_at`, and `line_1` to `line_2`. */
export function isSlipFor(word: string, meant: string): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/\d/g, '');
  return (
    meant.length >= SHORTEST_WITH_SLIPS &&
    letters(word) !== letters(meant) &&
    editDistance(word.toLowerCase(), meant.toLowerCase()) === 1
  );
}

/** Counts insertions, deletions, replacements and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = previous[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = swapped ? twoBack[j - 2]! + 1 : Infinity;
      row.push(Math.min(previous[j]! + 1, row[j - 1]! + 1, replace, swap));
    }
    [twoBack, previous] = [previous, row];
  }
  return previous[b.length]!;
}
