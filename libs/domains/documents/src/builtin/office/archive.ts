import { DevtoolsError } from '@devtools/platform/errors';
import { MEGABYTE } from '@devtools/platform/units';
import { decodeXML } from 'entities';
import { unzipSync } from 'fflate';

/** The parts of a ZIP package. Opening one unpacks nothing, and refuses one that would unpack past the limit. */
export class Archive {
  readonly names: string[] = [];

  constructor(
    private readonly bytes: Uint8Array,
    maxUnpackedBytes: number,
  ) {
    let unpacked = 0;
    unzipSync(bytes, {
      filter: ({ name, originalSize }) => {
        this.names.push(name);
        unpacked += originalSize;
        return false;
      },
    });
    if (unpacked > maxUnpackedBytes) {
      const [size, limit] = [unpacked, maxUnpackedBytes].map((count) => Math.ceil(count / MEGABYTE));
      throw new DevtoolsError(
        'resource_exhausted',
        `The file unpacks to ${size} MB, past the limit of ${limit} MB (DOCUMENT_MAX_UNPACKED_SIZE).`,
      );
    }
  }

  parts(pattern: RegExp): [name: string, data: Uint8Array][] {
    if (!this.names.some((name) => pattern.test(name))) return [];
    return Object.entries(unzipSync(this.bytes, { filter: ({ name }) => pattern.test(name) }));
  }

  xml(pattern: RegExp): string {
    return this.parts(pattern)
      .map(([, data]) => new TextDecoder().decode(data))
      .join('');
  }

  titleAndAuthor(): { title?: string; author?: string } {
    const xml = this.xml(/^(?:docProps\/core|meta)\.xml$/);
    return { title: textIn(xml, 'dc:title'), author: textIn(xml, 'dc:creator') };
  }
}

/** The text of all the elements of one name. */
export function textIn(xml: string, element: string): string {
  const pieces = xml.matchAll(new RegExp(`<${element}(?: [^<>]*)?>([^<]*)`, 'g'));
  return decodeXML(Array.from(pieces, ([, text]) => text).join('')).trim();
}
