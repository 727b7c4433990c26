import { DevtoolsError } from '@devtools/platform/errors';
import { z } from 'zod';
import { lenient, listOf, optionalText } from '../../parsing/schemas.ts';
import type { Endpoint } from '../../upstream/endpoint.ts';
import type { Format } from '../../upstream/format.ts';
import { type Details, type Listing, ranked, type Release, withReason } from '../../upstream/listing.ts';
import type { Source } from '../ecosystem.ts';
import { versioning } from './versioning.ts';

/** Best first: the older ones hide SemVer 2 versions. */
const REGISTRATION_TYPES = ['/3.6.0', '/Versioned', '/3.4.0', '', '/3.0.0-rc', '/3.0.0-beta'].map(
  (version) => `RegistrationsBaseUrl${version}`,
);

const entry = z.object({
  id: optionalText,
  version: z.string(),
  listed: lenient(z.boolean()),
  published: optionalText,
  deprecation: lenient(z.object({ message: optionalText, alternatePackage: lenient(z.object({ id: z.string() })) })),
  description: optionalText,
  licenseExpression: optionalText,
  projectUrl: optionalText,
});
const page = z.object({ '@id': optionalText, items: listOf(z.object({ catalogEntry: entry })) });
const resources = z.object({ resources: listOf(z.object({ '@id': z.string(), '@type': z.string() })) });

interface Page {
  /** Where to fetch the page, when the index does not hold it. */
  link?: string;
  name?: string;
  releases: Release[];
  details: Details;
}

function toRelease({ version, listed, published, deprecation }: z.infer<typeof entry>): Release {
  const release = { version: version.replace(/\+.*/, '') };
  if (listed === false || published?.startsWith('1900')) return { ...release, withdrawn: 'unlisted' };
  const advice = deprecation?.alternatePackage ? `use ${deprecation.alternatePackage.id}` : deprecation?.message;
  return { ...release, publishedAt: published, withdrawn: deprecation && withReason('deprecated', advice) };
}

function toPage({ '@id': link, items }: z.infer<typeof page>): Page {
  const newest = items.at(-1)?.catalogEntry;
  return {
    link: newest ? undefined : link,
    name: newest?.id,
    releases: items.map(({ catalogEntry }) => toRelease(catalogEntry)),
    details: { description: newest?.description, license: newest?.licenseExpression, homepage: newest?.projectUrl },
  };
}

const serviceIndex: Format<{ registrations?: string }> = {
  id: 'nuget-services',
  parse(text) {
    const offered = new Map(
      resources.parse(JSON.parse(text)).resources.map((resource) => [resource['@type'], resource['@id']]),
    );
    return { registrations: REGISTRATION_TYPES.map((type) => offered.get(type)).find(Boolean) };
  },
};
const registrationIndex: Format<Page[]> = {
  id: 'nuget-index',
  parse: (text) =>
    z
      .object({ items: z.array(page) })
      .parse(JSON.parse(text))
      .items.map(toPage),
};
const registrationPage: Format<Page> = { id: 'nuget-page', parse: (text) => toPage(page.parse(JSON.parse(text))) };

async function readLinked(endpoint: Endpoint, stub: Page): Promise<Page> {
  const linked = stub.link ? await endpoint.read(stub.link, registrationPage) : stub;
  if (!linked) throw new DevtoolsError('unavailable', `${endpoint.url} lacks a page of versions that it links to`);
  return linked;
}

async function list(endpoint: Endpoint, name: string): Promise<Listing | undefined> {
  const services = await endpoint.read(endpoint.url.endsWith('.json') ? '' : 'index.json', serviceIndex);
  if (!services?.registrations)
    throw new DevtoolsError('failed_precondition', `${endpoint.url} is not a NuGet v3 feed`);

  const index = await endpoint.read(
    `${services.registrations.replace(/\/$/, '')}/${name.toLowerCase()}/index.json`,
    registrationIndex,
  );
  if (!index) return undefined;
  const pages = await Promise.all(index.map((stub) => readLinked(endpoint, stub)));
  return {
    releases: ranked(
      versioning,
      pages.flatMap(({ releases }) => releases),
    ),
    name: pages.at(-1)?.name,
    details: pages.at(-1)?.details,
  };
}

export const source: Source = {
  namePattern: /^\w[\w.-]*$/,
  nameExample: 'Newtonsoft.Json',
  publicUrls: ['https://api.nuget.org/v3/index.json'],
  configuredUrls: (_name, { settings }) => [settings.NUGET_SOURCE_URL],
  formats: [registrationIndex, registrationPage],
  list: (endpoint, { name }) => list(endpoint, name),
};
