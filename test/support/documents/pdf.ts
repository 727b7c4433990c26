import { deflateSync, inflateSync } from 'node:zlib';

/** Drawing commands for one letter page. Positions are in points from the top left. */
export type Page = string | { content: string; image: { width: number; height: number; rgb: Uint8Array } };

export function text(x: number, y: number, words: string, { size = 11, font = 'F1' } = {}) {
  return `BT /${font} ${size} Tf ${x} ${792 - y} Td (${words.replace(/[\\()]/g, '\\$&')}) Tj ET\n`;
}

export function heading(y: number, words: string, size = 22) {
  return text(72, y, words, { size, font: 'F2' });
}

export function lines(x: number, y: number, all: string[]) {
  return all.map((line, index) => text(x, y + 14 * index, line)).join('');
}

export function rule(x1: number, y1: number, x2: number, y2: number) {
  return `${x1} ${792 - y1} m ${x2} ${792 - y2} l S\n`;
}

export function table(top: number, rows: string[][], rules: 'grid' | 'levels' | 'none') {
  const [right, bottom] = [72 + 110 * rows[0]!.length, top + 20 * rows.length];
  const cells = rows.flatMap((row, r) => row.map((cell, c) => text(76 + 110 * c, top + 20 * r + 14, cell)));
  const levels = { grid: [...rows.keys(), rows.length], levels: [0, 1, rows.length], none: [] }[rules];
  const uprights = rules === 'grid' ? [...rows[0]!.keys(), rows[0]!.length] : [];
  return [
    ...cells,
    ...levels.map((r) => rule(72, top + 20 * r, right, top + 20 * r)),
    ...uprights.map((c) => rule(72 + 110 * c, top, 72 + 110 * c, bottom)),
  ].join('');
}

/** Places the page's image. */
export function picture(x: number, y: number, width: number, height: number) {
  return `q ${width} 0 0 ${height} ${x} ${792 - y - height} cm /Image Do Q\n`;
}

export const PROSE = Array.from(
  { length: 4 },
  () => 'The committee met in March and agreed on the budget for the coming year.',
);

export const GARBLED = PROSE.map((line, index) => text(72, 200 + 20 * index, line, { font: 'F3' })).join('');

/** `F3` draws like `F1`, but its letters map to their glyph numbers, as in a font with no usable Unicode map. */
export function pdf(pages: Page[], { info = '', trailer = '' } = {}) {
  const objects: (string | Buffer)[] = ['<</Type/Catalog/Pages 2 0 R>>', '', `<<${info}>>`];
  function add(body: string | Buffer) {
    return `${objects.push(body)} 0 R`;
  }
  function stream(dictionary: string, data: Buffer) {
    return add(
      Buffer.concat([
        Buffer.from(`<<${dictionary}/Length ${data.length}>>\nstream\n`),
        data,
        Buffer.from('\nendstream'),
      ]),
    );
  }
  const map =
    'begincmap 1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfrange <41> <7A> <0024> endbfrange endcmap';
  const fonts = ['Helvetica', 'Helvetica-Bold', `Helvetica/ToUnicode ${stream('', Buffer.from(map))}`]
    .map(
      (font, index) =>
        `/F${index + 1} ${add(`<</Type/Font/Subtype/Type1/Encoding/WinAnsiEncoding/BaseFont/${font}>>`)}`,
    )
    .join('');
  const kids = pages.map((page) => {
    const { content, image } = typeof page === 'string' ? { content: page, image: undefined } : page;
    const format =
      image &&
      `/Subtype/Image/Width ${image.width}/Height ${image.height}/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/FlateDecode`;
    const images = image ? `/XObject<</Image ${stream(format!, deflateSync(image.rgb))}>>` : '';
    const contents = stream('', Buffer.from(content, 'latin1'));
    return add(
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<<${fonts}>>${images}>>/Contents ${contents}>>`,
    );
  });
  objects[1] = `<</Type/Pages/Count ${kids.length}/Kids[${kids.join(' ')}]>>`;

  const parts = [Buffer.from('%PDF-1.4\n')];
  let offset = parts[0]!.length;
  const entries = objects.map((body, index) => {
    const entry = `${String(offset).padStart(10, '0')} 00000 n \n`;
    parts.push(Buffer.concat([Buffer.from(`${index + 1} 0 obj\n`), Buffer.from(body), Buffer.from('\nendobj\n')]));
    offset += parts.at(-1)!.length;
    return entry;
  });
  const size = objects.length + 1;
  const end = `xref\n0 ${size}\n0000000000 65535 f \n${entries.join('')}trailer\n<</Size ${size}/Root 1 0 R/Info 3 0 R${trailer}>>\nstartxref\n${offset}\n%%EOF`;
  return Buffer.concat([...parts, Buffer.from(end)]);
}

/** No password opens it, the empty one included. */
export function encryptedPdf() {
  const key = `<${'ab'.repeat(32)}>`;
  return pdf([lines(72, 100, PROSE)], {
    trailer: `/Encrypt<</Filter/Standard/V 1/R 2/O${key}/U${key}/P -4>>/ID[<01><01>]`,
  });
}

export function swatch(shade = 90) {
  return { width: 40, height: 40, rgb: Uint8Array.from({ length: 4800 }, (_, index) => (index * shade) % 251) };
}

/** A page as a PNG, which is what a scan of it would be. */
export async function photograph(content: string, dpi = 100) {
  const { LiteParse } = await import('@llamaindex/liteparse');
  const [shot] = await new LiteParse({ dpi, quiet: true }).screenshot(pdf([content]), [1]);
  return shot!.imageBuffer;
}

/** A page that holds nothing but a picture of the given one. */
export async function scanOf(content: string) {
  const png = await photograph(content);
  const [width, height, channels] = [png.readUInt32BE(16), png.readUInt32BE(20), png[25] === 6 ? 4 : 3];
  const chunks = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT')
      chunks.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  const rows = inflateSync(Buffer.concat(chunks));
  // The page is grey, so its red channel is unfiltered and used for all three.
  const grey = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = y * (1 + width * channels);
    for (let x = 0; x < width; x++) {
      const at = y * width + x;
      const [left, up, corner] = [x ? grey[at - 1]! : 0, y ? grey[at - width]! : 0, x && y ? grey[at - width - 1]! : 0];
      const paeth = [left, up, corner].sort(
        (a, b) => Math.abs(left + up - corner - a) - Math.abs(left + up - corner - b),
      )[0]!;
      grey[at] = rows[row + 1 + x * channels]! + [0, left, up, (left + up) >> 1, paeth][rows[row]!]!;
    }
  }
  const rgb = Uint8Array.from({ length: 3 * grey.length }, (_, index) => grey[Math.floor(index / 3)]!);
  return { content: picture(0, 0, 612, 792), image: { width, height, rgb } };
}
