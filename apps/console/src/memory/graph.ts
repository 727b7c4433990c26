interface Entity {
  name: string;
  entityType?: string;
  observations?: string[];
}

export interface Relation {
  from: string;
  to: string;
  relationType: string;
}

/** A page of a read. The tool leaves out empty fields. */
export interface GraphPage {
  entities?: Entity[];
  relations?: Relation[];
  corrections?: Record<string, string>;
  cursor?: string;
}

export interface MemoryEvent {
  id: number;
  at: string;
  by: string;
  operation: string;
  entity: string;
  fact?: string;
  deleted?: boolean;
}

export interface Graph {
  entities: Entity[];
  relations: Relation[];
}

/** Joins pages, on several of which an entity or a relation may appear. */
export function joinPages(pages: GraphPage[]): Graph {
  const parts = Map.groupBy(
    pages.flatMap(({ entities = [] }) => entities),
    ({ name }) => name,
  );
  const entities = [...parts].map(([name, same]) => ({
    name,
    entityType: same[0]?.entityType,
    observations: [...new Set(same.flatMap(({ observations = [] }) => observations))],
  }));
  const relations = new Map(
    pages.flatMap((page) => page.relations ?? []).map((relation) => [keyOf(relation), relation]),
  );
  return { entities, relations: [...relations.values()] };
}

export function keyOf({ from, relationType, to }: Relation): string {
  return JSON.stringify([from, relationType, to]);
}

/** As history words it. */
export function inWords({ from, relationType, to }: Relation): string {
  return `${from} ${relationType} ${to}`;
}
