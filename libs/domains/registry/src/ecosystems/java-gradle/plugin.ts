import type { Dependency, Query } from '../../manifests/dependency.ts';
import { readCoordinates } from '../java-maven/coordinates.ts';

/** The artifact under which a Gradle plugin's versions are listed. */
export function pluginMarker(id: string): string {
  return `${id}:${id}.gradle.plugin`;
}

/** A dotted name with no artifact, such as `org.springframework.boot`, is a plugin's id. */
export function readGradleQuery({ name, requirement }: Query): Dependency {
  const isPlugin = /^[\w-]+(?:\.[\w-]+)+$/.test(name);
  return readCoordinates('java-gradle', { name: isPlugin ? pluginMarker(name) : name, requirement });
}
