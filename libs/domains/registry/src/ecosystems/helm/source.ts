import { DevtoolsError } from '@devtools/platform/errors';
import { z } from 'zod';
import { parseYaml } from '../../parsing/parsers.ts';
import { listOf, optionalText } from '../../parsing/schemas.ts';
import type { Endpoint } from '../../upstream/endpoint.ts';
import type { Format } from '../../upstream/format.ts';
import { type Listing, ranked, rankedVersions } from '../../upstream/listing.ts';
import { OciRepository } from '../../upstream/oci/repository.ts';
import type { Source } from '../ecosystem.ts';
import { versioning } from './versioning.ts';

const chart = z.object({
  version: z.string(),
  created: optionalText,
  deprecated: optionalText,
  description: optionalText,
  home: optionalText,
  sources: listOf(z.string()),
});
const schema = z.object({ entries: z.record(z.string(), listOf(chart)) });

function toListing(charts: z.infer<typeof chart>[]): Listing {
  const releases = ranked(
    versioning,
    charts.map(({ version, created }) => ({ version, publishedAt: created })),
  );
  const highest = releases.find(({ prerelease }) => !prerelease) ?? releases[0];
  const newest = charts.find(({ version }) => version === highest?.version);
  return {
    releases,
    // A chart is deprecated by marking its newest version.
    deprecated: newest?.deprecated === 'true' ? 'deprecated' : undefined,
    details: { description: newest?.description, homepage: newest?.home, repository: newest?.sources[0] },
  };
}

const index: Format<Record<string, Listing>> = {
  id: 'helm-index',
  parse(text) {
    const { entries } = schema.parse(parseYaml(text));
    return Object.fromEntries(Object.entries(entries).map(([name, charts]) => [name, toListing(charts)]));
  },
};

async function listInIndex(endpoint: Endpoint, name: string): Promise<Listing | undefined> {
  const charts = await endpoint.read('index.yaml', index);
  if (!charts)
    throw new DevtoolsError('failed_precondition', `${endpoint.url} is not a chart repository: it has no index.yaml`);
  return Object.hasOwn(charts, name) ? charts[name] : undefined;
}

function listInOci(endpoint: Endpoint, name: string): Promise<Listing | undefined> {
  const repository = new OciRepository(endpoint, `/v2${new URL(endpoint.url).pathname}${name}`);
  // A tag cannot hold a plus sign.
  return repository.list('helm', (tags) =>
    rankedVersions(
      versioning,
      tags.map((tag) => tag.replace('_', '+')),
    ),
  );
}

export const source: Source = {
  namePattern: /^\w[\w.-]*$/,
  nameExample: 'https://charts.example.com/NAME or oci://HOST/PATH/NAME',
  publicUrls: [],
  configuredUrls: () => [],
  formats: [index],
  list: (endpoint, { name, registries }) =>
    (registries?.[0]?.startsWith('oci:') ? listInOci : listInIndex)(endpoint, name),
};
