import { checkResolved, type Dependency } from '../../manifests/dependency.ts';

const DOCKER_HUB = /^(?:(?:index|registry-1)\.)?docker\.io\//;

/** Splits `ghcr.io/acme/app` into its host, if it names one, and its repository. */
export function splitImageName(name: string): { host?: string; repository: string } {
  const [first = '', ...rest] = name.split('/');
  const isHost = rest.length > 0 && /^localhost$|[.:]/.test(first);
  return isHost ? { host: first, repository: rest.join('/') } : { repository: name };
}

/** Reads `[host/]repository[:tag][@digest]`. */
export function imageDependency(reference: string): Dependency {
  const [tagged = ''] = reference.trim().replace(DOCKER_HUB, '').split('@');
  // A colon before the last slash belongs to a port.
  const colon = tagged.indexOf(':', tagged.lastIndexOf('/'));
  const [name, tag] = colon < 0 ? [tagged] : [tagged.slice(0, colon), tagged.slice(colon + 1)];
  const { host } = splitImageName(name);
  return checkResolved({
    ecosystem: 'docker',
    name,
    requirement: tag || undefined,
    registries: host ? [`oci://${host}/`] : undefined,
  });
}
