import { Waypoints } from 'lucide-react';
import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { counted } from '../ui/format.ts';
import { Empty } from '../ui/states.tsx';
import { useEditing } from './editing.ts';
import { type Graph, keyOf } from './graph.ts';
import { layOut, type Layout } from './layout.ts';

const COLOURS = 6;
const LONGEST_LABEL = 20;
/** Past this, the words on the lines of one entity cover each other. */
const MOST_LABELLED_EDGES = 12;

export function Picture({ graph, centre }: { graph: Graph; centre?: string }): ReactNode {
  const { namespace } = useEditing();
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  const [pointedAt, setPointedAt] = useState<string>();
  const { dots, edges, leftOut } = useMemo(() => layOut(graph, width, height), [graph, width, height]);
  const measure = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  if (graph.entities.length === 0)
    return (
      <Empty Icon={Waypoints} title="Nothing to draw">
        Entities show here as dots, and their relations as lines.
      </Empty>
    );

  const types = [...new Set(dots.flatMap(({ entityType }) => entityType ?? []))].toSorted().slice(0, COLOURS);
  const active = pointedAt ?? centre;
  const lit = edges.filter(({ source, target }) => source.name === active || target.name === active);
  return (
    <>
      <div className="picture" ref={measure}>
        <svg width={width} height={height} role="group" aria-label="Entities and their relations">
          <marker
            id="arrow"
            viewBox="0 0 8 8"
            refX={19}
            refY={4}
            markerWidth={9}
            markerHeight={9}
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0 0L8 4L0 8z" />
          </marker>
          {edges.map((edge) => (
            <Edge
              key={keyOf(edge.relation)}
              edge={edge}
              isLit={lit.includes(edge)}
              isLabelled={lit.length <= MOST_LABELLED_EDGES}
            />
          ))}
          {dots.map(({ name, entityType = '', x, y }) => (
            <a
              key={name}
              href={namespace.linkTo(name)}
              aria-label={name}
              aria-current={name === centre || undefined}
              className={`dot colour-${types.indexOf(entityType)}`}
              onPointerEnter={() => setPointedAt(name)}
              onPointerLeave={() => setPointedAt(undefined)}
              onFocus={() => setPointedAt(name)}
              onBlur={() => setPointedAt(undefined)}
            >
              <circle cx={x} cy={y} r={name === centre ? 12 : 9} />
              <text x={x} y={y + 27}>
                {name.length > LONGEST_LABEL && name !== pointedAt ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name}
              </text>
            </a>
          ))}
        </svg>
      </div>
      <div className="row legend muted">
        {types.map((type, index) => (
          <span key={type} className={`key colour-${index}`}>
            {type}
          </span>
        ))}
        {dots.length > 0 && leftOut > 0 && (
          <span>At least {counted(leftOut, 'more entity', 'more entities')} here did not fit</span>
        )}
      </div>
    </>
  );
}

function Edge({
  edge,
  isLit,
  isLabelled,
}: {
  edge: Layout['edges'][number];
  isLit: boolean;
  isLabelled: boolean;
}): ReactNode {
  const { source, target, relation } = edge;
  return (
    <g className={isLit ? 'edge lit' : 'edge'} aria-hidden>
      <line x1={source.x} y1={source.y} x2={target.x} y2={target.y} markerEnd="url(#arrow)" />
      {isLit && isLabelled && (
        <text x={(source.x + target.x) / 2} y={(source.y + target.y) / 2 - 2}>
          {relation.relationType}
        </text>
      )}
    </g>
  );
}
