const MAX_CORRECTIONS = 3;

export interface Spelling {
  word: string;
  uses: number;
}

/** A word with a digit is never corrected, nor offered as a correction: `inc4821` is not a typo for `inc4822`. */
export function isCorrectable(word: string): boolean {
  return /^[\p{Ll}]{3,}$/u.test(word);
}

/** The candidates that are fewest edits from the word, commonest first; none if they are too far to be meant. */
export function closest<Candidate extends Spelling>(
  word: string,
  candidates: Candidate[],
): (Candidate & { edits: number })[] {
  const allowed = Math.min(3, Math.ceil(word.length / 4));
  const near = candidates
    .map((candidate) => ({ ...candidate, edits: editDistance(word, candidate.word) }))
    .filter(({ edits }) => edits <= allowed)
    .sort((a, b) => a.edits - b.edits || b.uses - a.uses || (a.word < b.word ? -1 : 1));
  return near.filter(({ edits }) => edits === near[0]?.edits).slice(0, MAX_CORRECTIONS);
}

/** The word with two neighbouring letters swapped, or one left out: in short words, trigrams miss these slips. */
export function slipsOf(word: string): string[] {
  const slips = new Set<string>();
  const letters = Array.from(word);
  for (const [index, letter] of letters.entries()) {
    slips.add(letters.toSpliced(index, 1).join(''));
    slips.add(letters.toSpliced(index, 2, letters[index + 1] ?? '', letter).join(''));
  }
  return [...slips];
}

/** Insertions, deletions, substitutions and swaps of neighbours each count one. */
export function editDistance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        (last[j] ?? 0) + 1,
        (row[j - 1] ?? 0) + 1,
        (last[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1),
        isSwap ? (beforeLast[j - 2] ?? 0) + 1 : Infinity,
      );
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length] ?? 0;
}
