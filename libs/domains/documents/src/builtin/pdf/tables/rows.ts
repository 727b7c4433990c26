import { around, heightOf, median, middleY, runsOf, share, type Text } from '../geometry.ts';
import { isFigure } from './phrases.ts';
import type { Rule } from './rules.ts';

/** A phrase with the columns that it covers. */
export interface Placed extends Text {
  first: number;
  last: number;
}

/** Groups lines of text into rows: by the rules between them, and inside a ruled band by what the lines say. */
export function rowsOf(lines: Placed[][], levels: Rule[], isLattice: boolean): Placed[][] {
  const bands = runsOf(lines, (line, last) => {
    const [above, below] = [middleY(around(last)), middleY(around(line))];
    return !levels.some((rule) => rule.at > above && rule.at < below);
  });
  const hasOneBody = bands.some((band) => band.length > 8 && band.length > 0.6 * lines.length);
  const everyRowRuled = bands.length >= (isLattice ? 3 : 5) && !hasOneBody;
  return bands.flatMap((band, index) => {
    const records = band.filter(isRecord).length;
    if (records < 2 && index === 0 && bands.length > 1 && (isLattice || band.length < 0.7 * lines.length))
      return headerRows(band);
    if (everyRowRuled && (records < 2 || records < 0.5 * band.length))
      return isLattice ? [band.flat()] : headerRows(band);
    return bodyRows(band);
  });
}

/** A line with a label and figures, or nothing but figures, is a row of data. */
function isRecord(line: Placed[]): boolean {
  const values = line.filter((phrase) => phrase.first > 0);
  return share(values, (phrase) => isFigure(phrase.text)) >= 0.5 && (line[0]?.first === 0 || values.length > 2);
}

/** Lines of a heading are one row, until a heading that spans columns gives way to those beneath it. */
function headerRows(band: Placed[][]): Placed[][] {
  return runsOf(band, (line, _last, row) =>
    row
      .flat()
      .every((above) => new Set(line.filter((below) => isUnder(above, below)).map(({ first }) => first)).size < 2),
  ).map((row) => row.flat());
}

function bodyRows(band: Placed[][]): Placed[][] {
  const gaps = band.slice(1).map((line, index) => gapBetween(band[index] ?? [], line));
  const usualGap = median(gaps);
  return runsOf(band, (line, last, row) => continuesRow(line, last, row.flat(), usualGap)).map((row) => row.flat());
}

function isUnder(above: Placed, below: Placed): boolean {
  return below.first <= above.last && below.last >= above.first;
}

function gapBetween(above: Placed[], below: Placed[]): number {
  return middleY(around(below)) - middleY(around(above));
}

function continuesRow(line: Placed[], last: Placed[], row: Placed[], usualGap: number): boolean {
  const gap = gapBetween(last, line);
  const height = median(line.map(heightOf));
  if (gap > 1.5 * height) return false;
  const stacked = line.flatMap((below) => {
    const above = row.findLast((phrase) => isUnder(phrase, below));
    return above ? [{ above, below }] : [];
  });
  if (stacked.some(({ above, below }) => isFigure(above.text) && isFigure(below.text))) return false;
  // Cells centred beside a wrapped one sit half a line from their neighbours.
  if (gap < 0.75 * height) return true;
  if (stacked.some(({ above, below }) => below.first > 0 && (isFigure(above.text) || isFigure(below.text))))
    return false;
  const label = stacked.find(({ below }) => below.first === 0);
  if (!label) return line[0]?.first !== 0 || !row.some((phrase) => isFigure(phrase.text));
  if (label.above.text.endsWith(':')) return false;
  const readsOn = /^[\p{Ll}(&]/u.test(label.below.text) && !/^\p{Ll}/u.test(row[0]?.text ?? '');
  return readsOn || /(?:[,/&-]|\b(?:and|or|of|for|the|to|in|with))$/.test(label.above.text) || gap < 0.8 * usualGap;
}
