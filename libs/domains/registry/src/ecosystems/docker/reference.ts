import { checkResolved, type Dependency } from '../../manifests/dependency.ts';

const DOCKER_HUB = /^(?:(?:index|registry-1)\.)?docker\.io\//;

/** Splits `ghcr.io/acme/app` into its host, if it names one, and its repository. */
export function splitImageName(name: string): { host?: string; repository: string } {
  const [, host, repository = name] = /^(localhost|[^/]*[.:][^/]*)\/(.+)$/.exec(name) ?? [];
  return { host, repository };
}

/** Reads `[host/]repository[:tag][@digest]`. */
export function imageDependency(reference: string): Dependency {
  const [, name = '', tag] =
    /^(.*?)(?::([^:/@$]*(?:\$[^/@]*)?))?(?:@.*)?$/s.exec(reference.trim().replace(DOCKER_HUB, '')) ?? [];
  const { host } = splitImageName(name);
  return checkResolved({
    ecosystem: 'docker',
    name,
    requirement: tag || undefined,
    registries: host ? [`oci://${host}/`] : undefined,
  });
}
