import { z } from 'zod';
import { optionalText } from '../../parsing/schemas.ts';
import type { Endpoint } from '../../upstream/endpoint.ts';
import type { Format } from '../../upstream/format.ts';
import { type Details, type Listing, ranked } from '../../upstream/listing.ts';
import type { Source } from '../ecosystem.ts';
import { versioning } from './versioning.ts';

const line = z.object({ vers: z.string(), yanked: z.boolean().nullish(), pubtime: optionalText });
const about = z.object({
  version: z.object({
    description: optionalText,
    license: optionalText,
    homepage: optionalText,
    repository: optionalText,
    documentation: optionalText,
    created_at: optionalText,
  }),
});

const indexFile: Format<Listing> = {
  id: 'cargo-index',
  parse(text) {
    const releases = (text.match(/\S.*/g) ?? []).map((json) => {
      const { vers, yanked, pubtime } = line.parse(JSON.parse(json));
      return { version: vers, withdrawn: yanked ? 'yanked' : undefined, publishedAt: pubtime };
    });
    if (releases.length === 0) throw new Error('it is empty');
    return { releases: ranked(versioning, releases) };
  },
};
const indexConfig: Format<{ api?: string }> = {
  id: 'cargo-config',
  parse: (text) => z.object({ api: optionalText }).parse(JSON.parse(text)),
};
const versionJson: Format<Details> = {
  id: 'cargo-version',
  // The rule of crates.io's web API.
  publicPerSecond: 1,
  parse(text) {
    const { created_at: publishedAt, ...details } = about.parse(JSON.parse(text)).version;
    return { ...details, publishedAt };
  },
};

function indexPath(crate: string): string {
  const name = crate.toLowerCase();
  if (name.length < 3) return `${name.length}/${name}`;
  return name.length === 3 ? `3/${name[0]}/${name}` : `${name.slice(0, 2)}/${name.slice(2, 4)}/${name}`;
}

async function details(endpoint: Endpoint, name: string, version: string): Promise<Details | undefined> {
  const api = (await endpoint.read('config.json', indexConfig))?.api?.replace(/\/$/, '');
  return api ? endpoint.read(`${api}/api/v1/crates/${name}/${version}`, versionJson) : undefined;
}

export const source: Source = {
  namePattern: /^\w[\w-]*$/,
  nameExample: 'serde',
  publicUrls: ['https://index.crates.io/'],
  configuredUrls: (_name, { settings }) => [settings.CARGO_INDEX_URL],
  formats: [indexFile],
  list: (endpoint, { name }) => endpoint.read(indexPath(name), indexFile),
  details,
};
