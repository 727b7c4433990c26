import type { VectorGraphics, VectorShape } from '@llamaindex/liteparse';
import { around, type Box, runsOf } from '../geometry.ts';

/** A drawn line: `at` is its position across its direction, `from` and `to` its ends. */
export interface Rule {
  at: number;
  from: number;
  to: number;
}

export interface Rules {
  across: Rule[];
  down: Rule[];
}

/** Lines this close are one line: a double border, or the two sides of a thin rectangle. */
const SNAP = 3;
const SHORTEST = 6;
/** Past this a page is a map or a plot, and pairing its lines would take quadratic time. */
const MOST_RULES = 1500;

export function rulesOf(graphics: VectorGraphics | undefined): Rules {
  const across: Rule[] = [];
  const down: Rule[] = [];
  const shades = (graphics?.shapes ?? [])
    .filter(({ fill, bbox }) => fill && bbox.width > SNAP && bbox.height > SNAP)
    .slice(0, MOST_RULES);
  for (const { x1, y1, x2, y2, stroke, fillColor } of graphics?.lines ?? []) {
    const isWhiteBackground = !stroke && fillColor === 'ffffffff';
    if (isWhiteBackground || (!stroke && isInsideShading(shades, (x1 + x2) / 2, (y1 + y2) / 2, fillColor))) continue;
    if (Math.abs(y1 - y2) < 1) across.push({ at: y1, from: Math.min(x1, x2), to: Math.max(x1, x2) });
    else if (Math.abs(x1 - x2) < 1) down.push({ at: x1, from: Math.min(y1, y2), to: Math.max(y1, y2) });
  }
  const rules = { across: merged(across), down: merged(down) };
  return rules.across.length + rules.down.length > MOST_RULES ? { across: [], down: [] } : rules;
}

/** Word shades a cell line by line; an edge with the same colour on both sides cannot be seen. */
function isInsideShading(shades: VectorShape[], x: number, y: number, colour: string | undefined): boolean {
  return [-1, 1].every((step) =>
    shades.some(
      ({ bbox, fillColor }) =>
        y + step > bbox.y &&
        y + step < bbox.y + bbox.height &&
        x + step > bbox.x &&
        x + step < bbox.x + bbox.width &&
        fillColor === colour,
    ),
  );
}

function merged(pieces: Rule[]): Rule[] {
  const tracks = runsOf(
    pieces.sort((a, b) => a.at - b.at),
    (piece, last, [first = last]) => piece.at - first.at <= SNAP,
  );
  const rules: Rule[] = [];
  for (const track of tracks) {
    const at = track.reduce((sum, piece) => sum + piece.at, 0) / track.length;
    let open: Rule | undefined;
    for (const { from, to } of track.sort((a, b) => a.from - b.from)) {
      if (open && from <= open.to + SNAP) open.to = Math.max(open.to, to);
      else rules.push((open = { at, from, to }));
    }
  }
  return rules.filter((rule) => rule.to - rule.from >= SHORTEST);
}

export function covers(rule: Rule, position: number): boolean {
  return rule.from - 1 <= position && position <= rule.to + 1;
}

function meet(a: Rule, b: Rule): boolean {
  return a.from - SNAP <= b.at && b.at <= a.to + SNAP && b.from - SNAP <= a.at && a.at <= b.to + SNAP;
}

export function boundsOf({ across, down }: Rules): Box {
  return around([
    ...across.map(({ at, from, to }) => ({ left: from, right: to, top: at, bottom: at })),
    ...down.map(({ at, from, to }) => ({ left: at, right: at, top: from, bottom: to })),
  ]);
}

/** The sets of lines that touch one another. */
export function latticesOf(rules: Rules): Rules[] {
  const free = { across: new Set(rules.across), down: new Set(rules.down) };
  const lattices: Rules[] = [];
  for (const seed of free.down) {
    const lattice: Rules = { across: [], down: [seed] };
    free.down.delete(seed);
    for (const upright of lattice.down) {
      for (const level of takeMeeting(free.across, upright)) {
        lattice.across.push(level);
        lattice.down.push(...takeMeeting(free.down, level));
      }
    }
    lattices.push(lattice);
  }
  return lattices;
}

function takeMeeting(free: Set<Rule>, rule: Rule): Rule[] {
  const meeting = [...free].filter((other) => meet(rule, other));
  for (const other of meeting) free.delete(other);
  return meeting;
}

/** The lines that run through the inside of a box. */
export function rulesWithin({ across, down }: Rules, box: Box): Rules {
  return {
    across: across.filter(({ at, from, to }) => at > box.top && at < box.bottom && from < box.right && to > box.left),
    down: down.filter(({ at, from, to }) => at > box.left && at < box.right && from < box.bottom && to > box.top),
  };
}
