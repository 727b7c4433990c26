const FIRST_DIRECTORY = 4;
const ENTRY_BYTES = 12;
/** The format numbers its pages in 16 bits. */
const MOST_PAGES = 2 ** 16;

/** Where each page's directory starts. A directory is a count, its entries, and the offset of the next. */
export function tiffDirectories(tiff: Buffer): number[] {
  const read = isLittleEndian(tiff) ? tiff.readUIntLE.bind(tiff) : tiff.readUIntBE.bind(tiff);
  const directories = new Set<number>();
  for (let link = FIRST_DIRECTORY; link + 4 <= tiff.length && directories.size < MOST_PAGES;) {
    const directory = read(link, 4);
    if (directory === 0 || directories.has(directory)) break;
    // One past the end still counts, so that the page it stood for is reported as lost.
    directories.add(directory);
    link = directory + 2 > tiff.length ? Infinity : directory + 2 + ENTRY_BYTES * read(directory, 2);
  }
  return [...directories];
}

/** Image libraries read only a TIFF's first page, so this makes the given one first, in place. */
export function turnTo(tiff: Buffer, directory: number): void {
  if (isLittleEndian(tiff)) tiff.writeUInt32LE(directory, FIRST_DIRECTORY);
  else tiff.writeUInt32BE(directory, FIRST_DIRECTORY);
}

function isLittleEndian(tiff: Buffer): boolean {
  return tiff.toString('latin1', 0, 2) === 'II';
}
