import { z } from 'zod';
import { normaliseName } from '../../names.ts';
import { lenient, optionalText } from '../../parsing/schemas.ts';
import type { Format } from '../../upstream/format.ts';
import { type Details, type Listing, ranked, type Release, withReason } from '../../upstream/listing.ts';
import type { Source } from '../ecosystem.ts';
import { versioning } from './versioning.ts';

const file = z.object({
  filename: z.string(),
  yanked: lenient(z.union([z.boolean(), z.string()])),
  'upload-time': optionalText,
});
const page = z.object({
  files: z.array(lenient(file)).transform((files) => files.filter((entry) => entry !== undefined)),
  'project-status': lenient(z.object({ status: z.string(), reason: optionalText })),
});
const project = z.object({
  info: z.object({
    summary: optionalText,
    license_expression: optionalText,
    // Some projects paste in the licence's whole text.
    license: lenient(z.string().min(1).max(80)),
    home_page: optionalText,
    project_urls: lenient(z.record(z.string(), z.string())),
  }),
});

type File = z.infer<typeof file>;

/** Private indexes often serve only the HTML form, whatever they are asked for. */
function filesInHtml(html: string): File[] {
  return [...html.matchAll(/<a\s((?:[^<>"]|"[^"]*")*)>\s*([^<\s]+)/gi)].map(([, attributes = '', filename = '']) => {
    const yanked = /\bdata-yanked(?:="([^"]*)")?/.exec(attributes);
    return {
      filename,
      yanked: yanked !== null && yanked[1] !== 'false' && (yanked[1] || true),
      'upload-time': undefined,
    };
  });
}

function versionOf(filename: string): string | undefined {
  if (/\.(?:whl|egg)$/.test(filename)) return filename.split('-')[1];
  const words = /^(.*?)\.(?:tar\.\w+|tgz|zip)$/.exec(filename)?.[1]?.split('-') ?? [];
  return words.map((_, index) => words.slice(index + 1).join('-')).find(versioning.isValid);
}

/** A release is yanked when all of its files are, and dates from the first of them. */
function releasesOf(files: File[]): Release[] {
  const releases = new Map<string, Release>();
  for (const { filename, yanked, 'upload-time': uploadedAt } of files) {
    const version = versionOf(filename);
    if (!version) continue;
    const earlier = releases.get(version);
    releases.set(version, {
      version,
      withdrawn: yanked && (!earlier || earlier.withdrawn) ? withReason('yanked', yanked) : undefined,
      publishedAt: [earlier?.publishedAt, uploadedAt].filter((time) => time !== undefined).sort()[0],
    });
  }
  return ranked(versioning, [...releases.values()]);
}

/** A sign-in or maintenance page must not pass for a project without files. */
function releasesInHtml(html: string): Release[] {
  const releases = releasesOf(filesInHtml(html));
  if (releases.length === 0 && !/links for|pypi:repository-version/i.test(html)) throw new Error('not an index page');
  return releases;
}

const simpleIndex: Format<Listing> = {
  id: 'pypi-simple',
  accept: 'application/vnd.pypi.simple.v1+json, text/html;q=0.1',
  parse(text) {
    if (!text.trimStart().startsWith('{')) return { releases: releasesInHtml(text) };
    const { files, 'project-status': state = { status: 'active', reason: undefined } } = page.parse(JSON.parse(text));
    return {
      releases: releasesOf(files),
      deprecated: state.status === 'active' ? undefined : withReason(state.status, state.reason),
    };
  },
};

const projectJson: Format<Details> = {
  id: 'pypi-project',
  parse(text) {
    const { info } = project.parse(JSON.parse(text));
    function link(label: RegExp): string | undefined {
      return Object.entries(info.project_urls ?? {}).find(([key]) => label.test(key))?.[1];
    }
    return {
      description: info.summary,
      license: info.license_expression ?? info.license,
      homepage: link(/^home/i) ?? info.home_page,
      repository: link(/source|repository|code|github/i),
      documentation: link(/^doc/i),
    };
  },
};

export const source: Source = {
  namePattern: /^[a-z\d][\w.-]*$/i,
  nameExample: 'requests',
  publicUrls: ['https://pypi.org/simple/', 'https://pypi.python.org/simple/'],
  configuredUrls: (_name, { settings }) => [settings.PIP_INDEX_URL],
  formats: [simpleIndex],
  list: (endpoint, { name }) => endpoint.read(`${normaliseName(name)}/`, simpleIndex),
  details: (endpoint, name, version) => endpoint.read(`../pypi/${normaliseName(name)}/${version}/json`, projectJson),
};
