import { hash } from 'node:crypto';
import { MEGABYTE } from '@devtools/platform/units';
import { escapeInline } from './escape.ts';

export interface NamedImage {
  name: string;
  mediaType: string;
  data: Uint8Array;
}

const MOST_BYTES = 64 * MEGABYTE;
const EXTENSIONS = new Map(Object.entries({ jpeg: 'jpg', 'svg+xml': 'svg', 'x-emf': 'emf', 'x-wmf': 'wmf' }));

/** Collects a document's images, each once, and names them for the Markdown to link to. */
export class Images {
  private readonly byContent = new Map<string, NamedImage>();
  private bytes = 0;
  private leftOut = 0;

  constructor(readonly wanted: boolean) {}

  /** The Markdown that stands for an image: a link, or its description alone if it is not kept. */
  add(data: Uint8Array, mediaType: string, description = ''): string {
    const alt = escapeInline(description.replace(/[\s[\]]+/g, ' ').trim());
    const image = this.wanted && mediaType.startsWith('image/') ? this.keep(data, mediaType) : undefined;
    return image ? `![${alt}](${image.name})` : alt;
  }

  get all(): NamedImage[] {
    return [...this.byContent.values()];
  }

  get warnings(): string[] {
    return this.leftOut ? [`${this.leftOut} images past the first 64 MB were left out; ask for fewer pages.`] : [];
  }

  private keep(data: Uint8Array, mediaType: string): NamedImage | undefined {
    const key = hash('sha1', data);
    const known = this.byContent.get(key);
    if (known) return known;
    if (this.bytes + data.length > MOST_BYTES) {
      this.leftOut++;
      return undefined;
    }
    const subtype = mediaType.slice('image/'.length);
    const extension = EXTENSIONS.get(subtype) ?? subtype.replace(/\W/g, '');
    const image = { name: `image-${this.byContent.size + 1}.${extension}`, mediaType, data };
    this.bytes += data.length;
    this.byContent.set(key, image);
    return image;
  }
}
