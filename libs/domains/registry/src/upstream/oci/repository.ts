import { z } from 'zod';
import { lenient, listOf } from '../../parsing/schemas.ts';
import type { Endpoint } from '../endpoint.ts';
import type { Listing, Release } from '../listing.ts';
import { type Find, withToken } from './challenge.ts';

/** The most that every registry accepts. */
const PAGE_SIZE = 1_000;
const MAX_PAGES = 100;
const MAX_UNVERSIONED_TAGS = 200;
const SIGNATURE_OR_HASH = /^sha\d*-|[\da-f]{12}/;
const MANIFEST_HEADERS = {
  accept: [
    'application/vnd.oci.image.index.v1+json',
    'application/vnd.docker.distribution.manifest.list.v2+json',
    'application/vnd.oci.image.manifest.v1+json',
    'application/vnd.docker.distribution.manifest.v2+json',
  ].join(', '),
};

const tagPage = z.object({ tags: z.array(z.string()).nullable() });
const manifest = z.object({
  manifests: listOf(
    z.object({ digest: z.string(), platform: lenient(z.object({ os: z.string(), architecture: z.string() })) }),
  ),
  layers: listOf(z.object({ size: z.number() })),
});

/** One repository of an OCI registry, asked through the distribution API alone. */
export class OciRepository {
  /** @param path of the repository, from `v2` on */
  constructor(
    private readonly endpoint: Endpoint,
    private readonly path: string,
  ) {}

  /** @param kind tells apart, in the cache, the ways that `rank` reads tags */
  list(kind: string, rank: (tags: string[]) => Release[]): Promise<Listing | undefined> {
    return this.remember(`${kind}-tags`, async (find) => {
      const tags: string[] = [];
      let query: string | undefined = `?n=${PAGE_SIZE}`;
      for (let page = 0; query && page < MAX_PAGES; page++) {
        const reply = await find(`${this.path}/tags/list${query}`);
        if (!reply) break;
        tags.push(...(reply.json(tagPage).tags ?? []));
        // Only the link's query is followed, so it can lead neither to another host nor past a path prefix.
        query = /<[^>?]*(\?[^>]*)>\s*;\s*rel="?next/.exec(reply.headers.link ?? '')?.[1];
      }
      if (tags.length === 0) return undefined;

      const releases = rank(tags);
      const versions = new Set(releases.map(({ version }) => version));
      const unversioned = tags.filter((tag) => !versions.has(tag) && !SIGNATURE_OR_HASH.test(tag));
      return {
        releases,
        unversioned: unversioned.sort().slice(0, MAX_UNVERSIONED_TAGS),
        truncated: query !== undefined,
      };
    });
  }

  /** Uses HEAD, which Docker Hub does not count as a pull. Tags that do not exist are left out. */
  async digests(tags: string[]): Promise<Record<string, string>> {
    const digests = await this.remember(`digests ${tags.join()}`, async (find) => {
      const path = `${this.path}/manifests`;
      async function digestOf(tag: string): Promise<[string, string][]> {
        const reply = await find(`${path}/${encodeURIComponent(tag)}`, { method: 'HEAD', headers: MANIFEST_HEADERS });
        return reply ? [[tag, reply.headers['docker-content-digest'] ?? '']] : [];
      }
      // The first request fetches the token that the others then share.
      const first = await Promise.all(tags.slice(0, 1).map(digestOf));
      return Object.fromEntries([...first, ...(await Promise.all(tags.slice(1).map(digestOf)))].flat());
    });
    return digests ?? {};
  }

  /** Compressed bytes, of the linux/amd64 image where there are several. */
  size(tag: string): Promise<number | undefined> {
    return this.remember(`size ${tag}`, async (find) => {
      const path = `${this.path}/manifests`;
      async function read(reference: string): Promise<z.infer<typeof manifest> | undefined> {
        const reply = await find(`${path}/${encodeURIComponent(reference)}`, { headers: MANIFEST_HEADERS });
        return reply?.json(manifest);
      }

      const top = await read(tag);
      const usual = top?.manifests.find(
        ({ platform }) => platform?.os === 'linux' && platform.architecture === 'amd64',
      );
      const chosen = usual ?? top?.manifests[0];
      const image = chosen ? await read(chosen.digest) : top;
      return image?.layers.reduce((total, layer) => total + layer.size, 0);
    });
  }

  private remember<T>(what: string, load: (find: Find) => Promise<T | undefined>): Promise<T | undefined> {
    return this.endpoint.remember(`${this.path} ${what}`, (send) => load(withToken(send)));
  }
}
