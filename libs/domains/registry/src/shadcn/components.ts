import type { MessageInitShape } from '@bufbuild/protobuf';
import type { GetComponentResponseSchema } from '@devtools/contracts/registry';
import { DevtoolsError } from '@devtools/platform/errors';
import { z } from 'zod';
import { lenient, listOf, optionalText } from '../parsing/schemas.ts';
import type { Endpoint } from '../upstream/endpoint.ts';
import type { Format } from '../upstream/format.ts';
import { type ComponentPage, readPage } from './page.ts';

export const PUBLIC_SITE = 'https://ui.shadcn.com/';

interface Summary {
  name: string;
  description: string;
  url: string;
}

const item = z.object({
  name: z.string(),
  meta: lenient(z.object({ links: z.record(z.string(), z.object({ api: optionalText })) })),
});
const index: Format<z.infer<typeof item>[]> = {
  id: 'shadcn-index',
  parse: (text) => listOf(item).parse(JSON.parse(text)),
};

/** The index has no descriptions, and lacks guides such as `data-table`. llms.txt has both. */
const descriptions: Format<[name: string, description: string][]> = {
  id: 'shadcn-descriptions',
  parse(text) {
    const links = text.matchAll(/^- \[[^\]]*\]\([^)]*\/docs\/components\/(?:\w+\/)?([\w-]+)\):? *(.*)/gm);
    return [...links].map(([, name = '', description = '']) => [name, description.trim()]);
  },
};
const page: Format<ComponentPage> = { id: 'shadcn-page', parse: readPage };

/** `AlertDialog`, `Alert Dialog` and `alert_dialog` are all `alert-dialog`. */
function toSlug(name: string): string {
  const words =
    name
      .replaceAll(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? [];
  return words.join('-');
}

function pagePath(name: string, variant: string): string {
  return `docs/components/${encodeURIComponent(variant)}/${name}`;
}

function relevance({ name, description }: Summary, query: string): number {
  const words = query.split('-').map((word) => word.replace(/(?<=...)s$/, ''));
  const inName = words.filter((word) => name.replaceAll('-', '').includes(word)).length;
  const inDescription = words.filter((word) => word.length > 2 && description.toLowerCase().includes(word)).length;
  return (name === query ? 10 : 0) + 3 * inName + inDescription;
}

export async function listComponents(
  site: Endpoint,
  { query, variant }: { query: string; variant: string },
): Promise<Summary[]> {
  const [items, described] = await Promise.all([site.read('r/index.json', index), site.read('llms.txt', descriptions)]);
  if (!items) throw new DevtoolsError('unavailable', `${site.url} has no index of components. Check SHADCN_BASE_URL.`);

  const descriptionOf = new Map(described);
  const lacking = new Set(
    items.filter(({ meta }) => meta && !Object.hasOwn(meta.links, variant)).map(({ name }) => name),
  );
  const all = [...new Set([...items.map(({ name }) => name), ...descriptionOf.keys()])]
    .filter((name) => !lacking.has(name))
    .sort()
    .map((name) => ({ name, description: descriptionOf.get(name) ?? '', url: site.url + pagePath(name, variant) }));

  const slug = toSlug(query);
  if (!query) return all;
  return all
    .filter((summary) => slug && relevance(summary, slug) > 0)
    .sort((a, b) => relevance(b, slug) - relevance(a, slug));
}

export async function getComponent(
  site: Endpoint,
  request: { name: string; variant: string },
): Promise<MessageInitShape<typeof GetComponentResponseSchema>> {
  const { variant } = request;
  const name = toSlug(request.name);
  const path = pagePath(name, variant);
  const [found, items] = await Promise.all([site.read(`${path}.md`, page), site.read('r/index.json', index)]);
  if (!found) {
    const similar = (await listComponents(site, { query: name, variant })).slice(0, 5).map((summary) => summary.name);
    const advice = similar.length > 0 ? `Similar: ${similar.join(', ')}.` : 'Try action "list".';
    throw new DevtoolsError(
      'not_found',
      `The component "${request.name}" was not found in the ${variant} variant. ${advice}`,
    );
  }

  const { description, apiReference, ...rest } = found;
  return {
    ...rest,
    component: { name, description, url: site.url + path },
    apiReference: items?.find((entry) => entry.name === name)?.meta?.links[variant]?.api ?? apiReference,
    stale: site.servedStale,
  };
}
