const IMAGE_SIGNATURES = {
  png: '^\x89PNG\r\n',
  jpeg: '^\xff\xd8\xff',
  gif: '^GIF8[79]a',
  webp: '^RIFF.{4}WEBP',
  bmp: '^BM.{4}\0{4}',
  tiff: '^(?:II\\*\0|MM\0\\*)',
};
const SIGNATURES = {
  ...IMAGE_SIGNATURES,
  zip: '^PK\x03\x04',
  ole: '^\xd0\xcf\x11\xe0',
  rtf: '^\\{\\\\rtf',
  // Readers allow a little junk before the header, but a text that only quotes one has no object after it.
  pdf: '^%PDF-|%PDF-\\d\\.\\d\\s.*\\d 0 obj',
};

export type ImageFormat = keyof typeof IMAGE_SIGNATURES;
export type Signature = keyof typeof SIGNATURES;

const PATTERNS = Object.entries(SIGNATURES).map(([name, source]) => ({ name, pattern: new RegExp(source, 's') }));

/** What a file's first bytes say it is. Text has no signature. */
export function signatureOf(bytes: Uint8Array): Signature | undefined {
  const head = Buffer.from(bytes.subarray(0, 1024)).toString('latin1');
  return PATTERNS.find(({ pattern }) => pattern.test(head))?.name as Signature | undefined;
}

export function isImageFormat(format: string | undefined): format is ImageFormat {
  return format !== undefined && format in IMAGE_SIGNATURES;
}
