import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import type { Graph, Relation } from './graph.ts';

/** More than this cannot be read, and people move through a large graph by choosing an entity. */
export const MOST_DRAWN = 40;
const MOST_EDGES = 4 * MOST_DRAWN;
/** The square pixels that a dot and its name need. */
const ROOM_FOR_ONE = 11_000;
const MARGIN = { x: 64, y: 56 };
const LONGEST_STRETCH = 1.7;

interface Dot {
  name: string;
  /** Unknown for the far end of a relation. */
  entityType?: string;
  x: number;
  y: number;
}

export interface Layout {
  dots: Dot[];
  edges: { relation: Relation; source: Dot; target: Dot }[];
  leftOut: number;
}

/** Places as much of the graph as fits, its first entities first. The same graph always gives the same picture. */
export function layOut({ entities, relations }: Graph, width: number, height: number): Layout {
  const types = new Map(entities.map(({ name, entityType }) => [name, entityType]));
  const names = [...new Set([...types.keys(), ...relations.flatMap(({ from, to }) => [from, to])])];
  const room = Math.min(MOST_DRAWN, Math.floor((width * height) / ROOM_FOR_ONE));
  const dots = names.slice(0, room).map((name) => ({ name, entityType: types.get(name), x: NaN, y: NaN }));
  const byName = new Map(dots.map((dot) => [dot.name, dot]));
  const edges = relations
    .flatMap((relation) => {
      const [source, target] = [byName.get(relation.from), byName.get(relation.to)];
      return source && target && source !== target ? { relation, source, target } : [];
    })
    .slice(0, MOST_EDGES);

  const simulation = forceSimulation(dots)
    .force('links', forceLink(edges).distance(90))
    .force('repulsion', forceManyBody().strength(-900))

    .force('x', forceX().strength(0.1))
    .force('y', forceY().strength(0.1))
    .stop();
  // Dots first swing freely past each other, which untangles the lines; only then do they make room for their names.
  simulation.velocityDecay(0.15).tick(150);
  simulation.velocityDecay(0.4).force('labels', forceCollide(55)).alpha(0.3).tick(100);
  fit(dots, 'x', width);
  fit(dots, 'y', height);
  return { dots, edges, leftOut: names.length - dots.length };
}

function fit(dots: Dot[], axis: 'x' | 'y', length: number): void {
  const places = dots.map((dot) => dot[axis]);
  const [low, high] = [Math.min(...places), Math.max(...places)];
  const scale = Math.min(LONGEST_STRETCH, (length - 2 * MARGIN[axis]) / (high - low || 1));
  for (const dot of dots) dot[axis] = length / 2 + (dot[axis] - (low + high) / 2) * scale;
}
