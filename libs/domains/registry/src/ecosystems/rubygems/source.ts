import { z } from 'zod';
import { lenient, listOf, optionalText } from '../../parsing/schemas.ts';
import type { Format } from '../../upstream/format.ts';
import { type Listing, ranked, rankedVersions } from '../../upstream/listing.ts';
import type { Source } from '../ecosystem.ts';
import { versioning } from './versioning.ts';

const row = z.object({
  number: z.string(),
  created_at: optionalText,
  summary: optionalText,
  licenses: listOf(z.string()),
  metadata: lenient(
    z.object({ homepage_uri: optionalText, source_code_uri: optionalText, documentation_uri: optionalText }),
  ),
});

/** A line for each version and platform, as in `1.3.1-java`. Yanked versions are absent. */
const compactIndex: Format<Listing> = {
  id: 'rubygems-info',
  parse(text) {
    if (!/^---/m.test(text)) throw new Error('it is not a compact index');
    return { releases: rankedVersions(versioning, text.match(/^\d[^\s-]*/gm) ?? []) };
  },
};

const versionsApi: Format<Listing> = {
  id: 'rubygems-versions',
  parse(text) {
    const rows = z.array(row).parse(JSON.parse(text));
    const [newest] = rows;
    return {
      releases: ranked(
        versioning,
        rows.map(({ number, created_at }) => ({ version: number, publishedAt: created_at })),
      ),
      details: {
        description: newest?.summary,
        license: newest?.licenses.join(', '),
        homepage: newest?.metadata?.homepage_uri,
        repository: newest?.metadata?.source_code_uri,
        documentation: newest?.metadata?.documentation_uri,
      },
    };
  },
};

export const source: Source = {
  namePattern: /^\w[\w.-]*$/,
  nameExample: 'rails',
  publicUrls: ['https://rubygems.org/', 'https://index.rubygems.org/'],
  configuredUrls: (_name, { settings }) => [settings.RUBYGEMS_URL],
  formats: [compactIndex, versionsApi],

  /** The API has dates but a tight rate limit, and a private server may offer only one of the two. */
  async list(endpoint, { name }, { dates }) {
    function fromIndex(): Promise<Listing | undefined> {
      return endpoint.read(`info/${name}`, compactIndex);
    }
    function fromApi(): Promise<Listing | undefined> {
      return endpoint.read(`api/v1/versions/${name}.json`, versionsApi);
    }
    return dates ? ((await fromApi()) ?? fromIndex()) : ((await fromIndex()) ?? fromApi());
  },
};
