import { around, type Box, heightOf, holds, median, middleY, runsOf, share, type Text, widthOf } from '../geometry.ts';
import { isFigure, type Line, phrasesOf, wordCount } from './phrases.ts';
import { boundsOf, latticesOf, type Rule, type Rules } from './rules.ts';

const CAPTION =
  /^(?:(?:tab(?:le|leau|elle|la|\.)|exhibit|figure|fig\.|chart) ?[A-Z]{0,3}[-.]?\d|(?:sources?|notes?) ?:)/i;

/** Areas enclosed by crossing rules, the smallest first so that a frame around a table does not claim it. */
export function ruledAreas(rules: Rules): Box[] {
  return latticesOf(rules)
    .filter(({ across, down }) => across.length >= 2 && across.length + down.length > 4)
    .map(boundsOf)
    .sort((a, b) => widthOf(a) * heightOf(a) - widthOf(b) * heightOf(b));
}

/** Areas between level rules of one length, as in tables set without upright lines. */
export function bandedAreas(rules: Rules, words: Text[]): Box[] {
  const stacks: Rule[][] = [];
  for (const rule of rules.across.filter(({ from, to }) => to - from > 100)) {
    const stack = stacks.find(([top = rule]) => Math.abs(top.from - rule.from) + Math.abs(top.to - rule.to) < 12);
    if (stack) stack.push(rule);
    else stacks.push([rule]);
  }
  return stacks
    .flatMap((stack) => {
      const bands = stack.slice(1).map((rule, index) => {
        const box = { left: rule.from - 2, right: rule.to + 2, top: stack[index]?.at ?? 0, bottom: rule.at };
        return { box, tabular: isTabular(phrasesOf(wordsIn(box, words), []), box) };
      });
      return runsOf(bands, (band, last) => band.tabular && last.tabular)
        .filter((run) => run[0]?.tabular)
        .map((run) => around(run.map((band) => band.box)));
    })
    .sort((a, b) => widthOf(b) - widthOf(a));
}

function isTabular(lines: Line[], box: Box): boolean {
  if (lines.length === 0) return heightOf(box) < 8;
  if (lines.some(isCaption)) return false;
  const padding = heightOf(box) - heightOf(around(lines.flat()));
  const isSectionRow = lines.length === 1 && padding < 14;
  if (lines.length <= 2) return isSectionRow || (padding < 40 && lines.some((line) => line.length > 1));
  const prose = lines.filter((line) => line.some((phrase) => widthOf(phrase) > 0.75 * widthOf(box)));
  return prose.length < 3 && share(lines, (line) => line.length > 1) >= 0.3;
}

/** Runs of lines that each hold several figures set apart: a table with no rules at all. */
export function figureAreas(words: Text[]): Box[] {
  const figures = words.filter((word) => isFigure(word.text));
  if (figures.length < 8) return [];
  const lines = phrasesOf(words, []);
  return runsOf(lines, (line, last) => holdsFigures(line) && holdsFigures(last))
    .filter((run) => run.length >= 3)
    .map((run) => around(run.flat()));
}

function holdsFigures(line: Line): boolean {
  return line.filter((phrase) => isFigure(phrase.text)).length >= 2;
}

/** Adds the headings that stand just above a ruled area, outside its rules. */
export function withHeadings(area: Box, words: Text[]): Box {
  const strip = { left: area.left - 20, right: area.right + 20, top: area.top - 45, bottom: area.top };
  let { top } = area;
  for (const line of phrasesOf(wordsIn(strip, words), []).reverse()) {
    const box = around(line);
    const fits = box.left > area.left - 3 && box.right < area.right + 3 && top - box.bottom < 0.8 * heightOf(box);
    if (!fits || line.length < 2 || isProse(line, area)) break;
    top = box.top;
  }
  return { ...area, top };
}

/** Grows an area that looks like a table over the lines above and below that keep to its columns. */
export function grownArea(seed: Box, words: Text[]): Box {
  const lines = phrasesOf(wordsIn({ ...seed, top: -Infinity, bottom: Infinity }, words), []);
  const height = median(lines.flat().map(heightOf));
  const runs = runsOf(
    lines,
    (line, last) => !isProse(line, seed) && !isProse(last, seed) && gap(last, line) < 3.2 * height,
  );
  const [best = []] = runs.sort((a, b) => linesIn(seed, b) - linesIn(seed, a));
  const first = best.findIndex((line) => line.length > 1);
  const last = best.findLastIndex((line) => line.length > 1);
  return around(best.slice(first, last + 1).flat());
}

function linesIn(box: Box, lines: Line[]): number {
  return lines.filter((line) => holds(box, around(line))).length;
}

function gap(above: Line, below: Line): number {
  return middleY(around(below)) - middleY(around(above));
}

function isProse(line: Line, table: Box): boolean {
  if (isCaption(line)) return true;
  return (
    line.length <= 2 &&
    line.some((phrase) => widthOf(phrase) > 0.7 * widthOf(table) && wordCount(phrase.text) > 6) &&
    !isFigure(line.at(-1)?.text ?? '')
  );
}

function isCaption(line: Line): boolean {
  return line.length <= 3 && CAPTION.test(line.map((phrase) => phrase.text).join(' '));
}

export function wordsIn(box: Box, words: Text[]): Text[] {
  return words.filter((word) => holds(box, word));
}
