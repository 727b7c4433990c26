import { middleX, runsOf, share, type Text } from '../geometry.ts';
import { isFigure, type Line } from './phrases.ts';
import type { Rule } from './rules.ts';

/** A valley is a gutter when few phrases cross it, next to the columns on both sides: only headings that span. */
const GUTTER_DEPTH = 0.45;

/** Where the columns part, from left to right: at upright rules, and at gutters of white space. */
export function columnEdges(lines: Line[], uprights: Rule[]): number[] {
  const ruled = [...new Set(uprights.map((rule) => rule.at))].sort((a, b) => a - b);
  const gutters = guttersOf(lines.filter((line) => line.length > 1).flat());
  let edges = [...ruled, ...gutters].sort((a, b) => a - b);
  for (const gutter of gutters) {
    const index = edges.indexOf(gutter);
    const sides = sidesOf(lines, edges[index - 1] ?? -Infinity, gutter, edges[index + 1] ?? Infinity);
    if (!(ruled.length > 0 ? partsRuledColumn(sides) : sides.some((side) => side.before && side.after))) {
      edges = edges.toSpliced(index, 1);
    }
  }
  return edges;
}

interface Sides {
  before?: Text;
  after?: Text;
}

function sidesOf(lines: Line[], left: number, edge: number, right: number): Sides[] {
  return lines
    .map((line) => ({
      before: line.findLast((phrase) => middleX(phrase) > left && middleX(phrase) < edge),
      after: line.find((phrase) => middleX(phrase) >= edge && middleX(phrase) < right),
    }))
    .filter(({ before, after }) => before ?? after);
}

/** Inside a ruled column a gap is usually justified text or a list, so only a stack of figures parts it. */
function partsRuledColumn(sides: Sides[]): boolean {
  const pairs = sides.filter(({ before, after }) => before && after);
  const figures = share(pairs, ({ after }) => isFigure(after?.text ?? ''));
  return pairs.length >= 2 && pairs.length >= 0.4 * sides.length && figures >= 0.6;
}

function guttersOf(phrases: Text[]): number[] {
  const steps = phrases
    .flatMap(({ left, right }) => [
      { x: left, change: 1 },
      { x: right, change: -1 },
    ])
    .sort((a, b) => a.x - b.x);
  const gutters: number[] = [];
  let depth = 0;
  let peak = 0;
  let valley = { x: 0, depth: Infinity };
  const places = runsOf(steps, (step, last) => step.x === last.x);
  for (const [index, place] of places.entries()) {
    depth += place.reduce((sum, step) => sum + step.change, 0);
    if (valley.depth <= GUTTER_DEPTH * Math.min(peak, depth)) {
      gutters.push(valley.x);
      peak = 0;
    }
    if (depth >= peak) {
      peak = depth;
      valley = { x: 0, depth: Infinity };
    } else if (depth <= valley.depth) {
      valley = { x: ((place[0]?.x ?? 0) + (places[index + 1]?.[0]?.x ?? 0)) / 2, depth };
    }
  }
  return gutters;
}

export function columnAt(edges: number[], x: number): number {
  const index = edges.findIndex((edge) => x < edge);
  return index < 0 ? edges.length : index;
}
