const LONG = 4;

/** An uncompressed grey TIFF, each page's directory followed by its pixels. */
export function tiff(pages: { width: number; height: number; rgb: Uint8Array }[], byteOrder: 'II' | 'MM') {
  function integer(value: number, bytes: number) {
    const buffer = Buffer.alloc(bytes);
    buffer[byteOrder === 'II' ? 'writeUIntLE' : 'writeUIntBE'](value, 0, bytes);
    return buffer;
  }
  const parts: Uint8Array[] = [Buffer.from(byteOrder), integer(42, 2), integer(8, 4)];
  let offset = 8;
  for (const [index, { width, height, rgb }] of pages.entries()) {
    const grey = rgb.filter((_, at) => at % 3 === 0);
    const pixelsAt = offset + 2 + 8 * 12 + 4;
    const fields = { 256: width, 257: height, 258: 8, 259: 1, 262: 1, 273: pixelsAt, 278: height, 279: grey.length };
    offset = pixelsAt + grey.length;
    parts.push(integer(8, 2));
    for (const [tag, value] of Object.entries(fields))
      parts.push(integer(Number(tag), 2), integer(LONG, 2), integer(1, 4), integer(value, 4));
    parts.push(integer(index < pages.length - 1 ? offset : 0, 4), grey);
  }
  return Buffer.concat(parts);
}
