import type { Dependency } from '../../manifests/dependency.ts';
import type { Endpoint } from '../../upstream/endpoint.ts';
import { rankedVersions } from '../../upstream/listing.ts';
import { OciRepository } from '../../upstream/oci/repository.ts';
import type { Source } from '../ecosystem.ts';
import { splitImageName } from './reference.ts';
import { versioning } from './versioning.ts';

const DOCKER_HUB = 'https://registry-1.docker.io/';

/** Docker Hub keeps its official images under `library/`. */
export function repositoryOf(endpoint: Endpoint, { name, registries }: Dependency): OciRepository {
  const { repository } = splitImageName(name);
  const isHub = !registries?.length || endpoint.url === DOCKER_HUB;
  return new OciRepository(
    endpoint,
    isHub && !repository.includes('/') ? `v2/library/${repository}` : `v2/${repository}`,
  );
}

export const source: Source = {
  namePattern: /^(?:[\w.:-]+\/)?[a-z\d][a-z\d._-]*(?:\/[a-z\d][a-z\d._-]*)*$/,
  nameExample: 'nginx or ghcr.io/owner/image, in lower case',
  publicUrls: [DOCKER_HUB],
  configuredUrls: (_name, { settings }) => [settings.DOCKER_HUB_URL],
  formats: [],
  list(endpoint, dependency) {
    return repositoryOf(endpoint, dependency).list('image', (tags) => rankedVersions(versioning, tags));
  },
  async extras(endpoint, dependency, { version }) {
    return { digest: (await repositoryOf(endpoint, dependency).digests([version]))[version] };
  },
};
