import { around, heightOf, joined, middleX, middleY, runsOf, type Text, widthOf } from '../geometry.ts';
import { columnAt, columnEdges } from './columns.ts';
import { isFigure, type Phrase, phraseOf, phrasesOf } from './phrases.ts';
import { type Placed, rowsOf } from './rows.ts';
import { covers, type Rule, type Rules, rulesWithin } from './rules.ts';

/** One cell. A merged cell is the same object in every slot that it covers. */
interface Cell {
  phrases: Placed[];
}

/** Reads the words of one table into rows of cells. A merged cell's text is in each slot that it covers. */
export function gridOf(words: Text[], pageRules: Rules): string[][] {
  const rules = rulesWithin(pageRules, around(words));
  const lines = phrasesOf(words, rules.down);
  const edges = columnEdges(lines, rules.down);
  const placed = lines.map((line) =>
    line.flatMap((phrase) => cutAt(edges, phrase)).map((phrase) => place(phrase, edges, rules.down)),
  );
  const isLattice = rules.down.length > 0;
  const phrases = lines.flat();
  const levels = rules.across.filter((rule) => !isUnderline(rule, phrases));
  const rows = rowsOf(placed, levels, isLattice);
  const cells = rows.map((row) => cellsOf(row, edges.length + 1));
  if (isLattice) mergeDownwards(cells, rows, levels);
  const used = Array.from({ length: edges.length + 1 }, (_, column) => column).filter((column) =>
    cells.some((row) => row[column]?.phrases.some((phrase) => columnAt(edges, middleX(phrase)) === column)),
  );
  return cells
    .filter((row, index) => row.some((cell, column) => cell.phrases.length > 0 && cell !== cells[index - 1]?.[column]))
    .map((row) => {
      const isTitle = used.every((column) => row[column] === row[used[0] ?? 0]);
      return used.map((column, index) => (isTitle && index > 0 ? '' : joined(row[column]?.phrases ?? []).text));
    });
}

function isUnderline(rule: Rule, phrases: Text[]): boolean {
  return phrases.some(
    ({ left, right, bottom }) =>
      Math.abs(rule.at - bottom) < 3 && Math.abs(rule.from - left) < 2 && Math.abs(rule.to - right) < 4,
  );
}

/** Neighbours in narrow columns can be as close as the words of one phrase, though never quite as close. */
function cutAt(edges: number[], phrase: Phrase): Phrase[] {
  if (columnAt(edges, phrase.left) === columnAt(edges, phrase.right)) return [phrase];
  const allFigures = phrase.words.every((word) => /\d/.test(word.text) && isFigure(word.text));
  return runsOf(
    phrase.words,
    (word, last) =>
      columnAt(edges, middleX(word)) === columnAt(edges, middleX(last)) ||
      (!allFigures && word.left - last.right < 0.36 * heightOf(word)),
  ).map(phraseOf);
}

function place(phrase: Text, edges: number[], uprights: Rule[]): Placed {
  const slack = Math.min(heightOf(phrase) / 2, widthOf(phrase) / 2);
  let first = columnAt(edges, phrase.left + slack);
  let last = columnAt(edges, phrase.right - slack);
  // A cell reaches as far as the rules beside it: where a column's rule is missing, cells are merged.
  const beside = uprights.filter((rule) => covers(rule, middleY(phrase)));
  function isOpen(edge: number | undefined): boolean {
    return uprights.some((rule) => rule.at === edge) && !beside.some((rule) => rule.at === edge);
  }
  if (beside.length > 0 && !isFigure(phrase.text)) {
    while (isOpen(edges[first - 1])) first--;
    while (isOpen(edges[last])) last++;
  }
  const { text, left, top, right, bottom } = phrase;
  return { text, left, top, right, bottom, first, last };
}

function cellsOf(row: Placed[], width: number): Cell[] {
  const cells = Array.from({ length: width }, (): Cell => ({ phrases: [] }));
  for (const phrase of row) {
    const own = cells[phrase.first];
    if (own && phrase.first === phrase.last) {
      own.phrases.push(phrase);
      continue;
    }
    const covered = new Set(cells.slice(phrase.first, phrase.last + 1));
    const cell = { phrases: [...[...covered].flatMap(({ phrases }) => phrases), phrase] };
    for (const [column, old] of cells.entries()) if (covered.has(old)) cells[column] = cell;
  }
  return cells;
}

/** Where the rule between two rows stops short of a column, that column's two cells are one. */
function mergeDownwards(cells: Cell[][], rows: Placed[][], levels: Rule[]): void {
  const all = rows.flat();
  const middles = (cells[0] ?? []).map((_, column) =>
    middleX(around(all.filter(({ first, last }) => first === column && last === column))),
  );
  for (let index = 1; index < rows.length; index++) {
    const top = Math.max(...(rows[index - 1] ?? []).map(middleY));
    const bottom = Math.min(...(rows[index] ?? []).map(middleY));
    const between = levels.filter((rule) => rule.at > top && rule.at < bottom);
    if (between.length === 0) continue;
    for (const [column, middle] of middles.entries()) {
      const [above, below] = [cells[index - 1]?.[column], cells[index]?.[column]];
      if (!above || !below || above === below || Number.isNaN(middle)) continue;
      if (between.some((rule) => covers(rule, middle))) continue;
      if (above.phrases.length > 0 && startsAfresh(below, rows[index] ?? [])) continue;
      above.phrases.push(...below.phrases);
      cells[index] = (cells[index] ?? []).map((cell) => (cell === below ? above : cell));
    }
  }
}

/** A figure, or a capitalised label level with figures, is a cell of its own whatever the rules say. */
function startsAfresh({ phrases: [first] }: Cell, row: Placed[]): boolean {
  if (!first || /^\p{Ll}/u.test(first.text)) return false;
  return row.some((phrase) => isFigure(phrase.text) && Math.abs(middleY(phrase) - middleY(first)) < 2);
}
