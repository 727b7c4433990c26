import { z } from 'zod';
import { lenient, optionalText } from '../../parsing/schemas.ts';
import type { Format } from '../../upstream/format.ts';
import { type Listing, ranked, withReason } from '../../upstream/listing.ts';
import { semverVersioning } from '../../versioning/semver.ts';
import type { Source } from '../ecosystem.ts';
import { PUBLIC_REGISTRY } from './npm-config.ts';

/** Old documents write these as a string, an object or a list. */
function textOr(field: string): z.ZodType<string | undefined> {
  const one = z.union([z.string(), z.looseObject({ [field]: z.string() }).transform((object) => object[field])]);
  return lenient(z.union([one, z.array(one).transform(([first]) => first)]));
}

const about = z.object({
  description: optionalText,
  license: textOr('type'),
  homepage: textOr('url'),
  repository: textOr('url'),
});
const packument = about.extend({
  name: optionalText,
  'dist-tags': lenient(z.record(z.string(), z.string())),
  // Checked, not copied: it is nearly all of the document.
  versions: z.custom<Record<string, { deprecated?: unknown } | null>>((value) => value instanceof Object).optional(),
  time: lenient(z.record(z.string(), optionalText)),
});

function parse(text: string, withDates: boolean): Listing {
  const document = packument.parse(JSON.parse(text));
  // An unpublished package keeps only its name and dates.
  if (!(document.versions ?? document.name ?? document.time)) throw new Error('it describes no package');
  const { versions = {}, time, 'dist-tags': tags = {} } = document;
  const releases = Object.entries(versions).map(([version, manifest]) => ({
    version,
    ...(manifest?.deprecated ? { withdrawn: withReason('deprecated', manifest.deprecated) } : {}),
    ...(withDates && { publishedAt: time?.[version] }),
  }));
  const channels = Object.fromEntries(Object.entries(tags).filter(([, version]) => semverVersioning.isValid(version)));
  const listing = { releases: ranked(semverVersioning, releases), channels };
  if (!withDates) return listing;

  // Some registries describe a package only in its versions.
  const newest = about.safeParse(versions[channels.latest ?? '']).data;
  return { ...listing, details: newest?.description ? newest : about.parse(document) };
}

const short: Format<Listing> = {
  id: 'npm-short',
  accept: 'application/vnd.npm.install-v1+json, application/json;q=0.8',
  parse: (text) => parse(text, false),
};
const full: Format<Listing> = { id: 'npm-full', accept: 'application/json', parse: (text) => parse(text, true) };

export const source: Source = {
  namePattern: /^(?:@[\w~-][\w.~-]*\/)?[\w~-][\w.~!'()*-]*$/,
  nameExample: '@scope/name',
  publicUrls: [PUBLIC_REGISTRY],
  configuredUrls: (name, { npm }) => [npm.registryFor(name)],
  isTrusted: (url, { npm }) => npm.isTrusted(url),
  authorization: (url, { npm }) => npm.authorization(url),
  formats: [short, full],
  list: (endpoint, { name }, { dates }) => endpoint.read(name.replace('/', '%2F'), dates ? full : short),
};
