import type { Dependency, Query } from '../../manifests/dependency.ts';

/** Reads `group:artifact` and `group:artifact:version`. A lone word, as in `junit`, is taken for both. */
export function readCoordinates(ecosystem: string, query: Query): Dependency {
  const [group = '', artifact = group, version] = query.name.split(/[:@]/).map((part) => part.trim());
  return { ecosystem, name: `${group}:${artifact}`, requirement: query.requirement || version || undefined };
}
