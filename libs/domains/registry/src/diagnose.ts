import type { MessageInitShape } from '@bufbuild/protobuf';
import type { CheckSchema } from '@devtools/contracts/common';
import { messageOf } from '@devtools/platform/errors';
import type { Upstreams } from './upstream/upstreams.ts';

const ADDRESS_SETTINGS = [
  'NPM_CONFIG_REGISTRY',
  'PIP_INDEX_URL',
  'GOPROXY',
  'MAVEN_REPOSITORIES',
  'CARGO_INDEX_URL',
  'NUGET_SOURCE_URL',
  'RUBYGEMS_URL',
  'GITHUB_SERVER_URL',
  'DOCKER_HUB_URL',
  'OSV_URL',
  'MODELS_CATALOG_URL',
  'SHADCN_BASE_URL',
] as const;
const PROBE_TIMEOUT_MS = 5_000;

type Check = MessageInitShape<typeof CheckSchema>;

/** Registries answer their root in all manner of ways, so anything short of a server error counts as up. */
async function probe(name: string, url: string, upstreams: Upstreams): Promise<Check> {
  try {
    const endpoint = upstreams.openConfigured('registry', url, AbortSignal.timeout(PROBE_TIMEOUT_MS));
    const response = await endpoint.send('', { method: 'HEAD', retries: 0 });
    if (response.status >= 500 && response.status !== 501) response.requireOk();
    return { name, ok: true };
  } catch (error) {
    return { name, ok: false, remedy: `${messageOf(error)} Check ${name}.` };
  }
}

/** Checks the addresses that the operator set. The public ones are left alone, as their quotas are shared. */
export function diagnose(upstreams: Upstreams): Promise<Check[]> {
  const { settings } = upstreams.config;
  const probes = ADDRESS_SETTINGS.flatMap((name) =>
    [settings[name] ?? []]
      .flat()
      .filter((url) => url.startsWith('http'))
      .map((url) => probe(name, url, upstreams)),
  );
  // By position, since every caller sees a check's name and only admins see addresses.
  const entries = settings.file.registries.map(({ url }, index) => probe(`registries[${index}]`, url, upstreams));
  return Promise.all([...probes, ...entries]);
}
