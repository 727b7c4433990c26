import type { Dependency } from '../../manifests/dependency.ts';
import type { Endpoint } from '../../upstream/endpoint.ts';
import { ranked } from '../../upstream/listing.ts';
import { OciRepository } from '../../upstream/oci/repository.ts';
import type { Source } from '../ecosystem.ts';
import { splitImageName } from './reference.ts';
import { versioning } from './versioning.ts';

/** Docker Hub keeps its official images under `library/`. */
export function repositoryOf(endpoint: Endpoint, { name, registries }: Dependency): OciRepository {
  const { repository } = splitImageName(name);
  return new OciRepository(
    endpoint,
    registries?.length || repository.includes('/') ? `v2/${repository}` : `v2/library/${repository}`,
  );
}

export const source: Source = {
  namePattern: /^(?:[\w.:-]+\/)?[a-z\d][a-z\d._-]*(?:\/[a-z\d][a-z\d._-]*)*$/,
  nameExample: 'nginx or ghcr.io/owner/image, in lower case',
  publicUrls: ['https://registry-1.docker.io/'],
  configuredUrls: (_name, { settings }) => [settings.DOCKER_HUB_URL],
  formats: [],
  list(endpoint, dependency) {
    return repositoryOf(endpoint, dependency).list('image', (tags) =>
      ranked(
        versioning,
        tags.map((version) => ({ version })),
      ),
    );
  },
  async extras(endpoint, dependency, { version }) {
    return { digest: (await repositoryOf(endpoint, dependency).digests([version]))[version] };
  },
};
