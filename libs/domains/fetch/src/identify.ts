export interface Content {
  kind: 'html' | 'markdown' | 'text' | 'document' | 'binary';
  /** Without parameters; empty if the server named none. */
  mediaType: string;
  charset: string | undefined;
}

export const SNIFFED_BYTES = 2048;

const PDF = /^\s*%PDF-/;
const ZIP = 'PK\x03\x04';
const COMPOUND_FILE = '\xd0\xcf\x11\xe0';
const OFFICE_PART = /\[Content_Types\]\.xml|_rels\/\.rels|(?:word|xl|ppt|docProps)\/\w+\.xml/;
const OFFICE_TYPE = /officedocument|msword|vnd\.ms-(?:word|excel|powerpoint)/;
const BINARY_TYPE = /^(?:image\/(?!svg)|audio\/|font\/)/;
const HTML_START = /^(?:\xef\xbb\xbf)?\s*(?:<!--[^]*?-->\s*)?<(?:!doctype html|html|head|body)\b/i;
const UNICODE_BOM = /^(?:\xff\xfe|\xfe\xff)/;
// oxlint-disable-next-line no-control-regex
const CONTROL_BYTES = /[\0-\x08\x0e-\x1a\x1c-\x1f]/g;
/** Compressed data has about one control byte in ten. Text may hold a few by accident. */
const TEXT_CONTROL_SHARE = 0.03;

/** What a body is. Servers mislabel files all the time, so its first bytes outrank its stated type. */
export function identify(bytes: Buffer, contentType = '', path = ''): Content {
  const start = bytes.toString('latin1', 0, SNIFFED_BYTES);
  const mediaType = /^[\w.+-]{1,100}\/[\w.+-]{1,100}/.exec(contentType.trim())?.[0].toLowerCase() ?? '';
  const charset = /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType)?.[1];

  if (PDF.test(start) || (mediaType === 'application/pdf' && start.includes('%PDF-'))) {
    return { kind: 'document', mediaType: 'application/pdf', charset };
  }
  if (isOffice(start, mediaType)) return { kind: 'document', mediaType, charset };
  if (isBinary(start, charset) || (BINARY_TYPE.test(mediaType) && !HTML_START.test(start))) {
    return { kind: 'binary', mediaType, charset };
  }
  return { kind: kindOfText(start, mediaType, path), mediaType, charset };
}

function isOffice(start: string, mediaType: string): boolean {
  if (start.startsWith(COMPOUND_FILE)) return true;
  return start.startsWith(ZIP) && (OFFICE_TYPE.test(mediaType) || OFFICE_PART.test(start));
}

function isBinary(start: string, charset = ''): boolean {
  if (UNICODE_BOM.test(start) || /^utf-?16/i.test(charset)) return false;
  return (start.match(CONTROL_BYTES)?.length ?? 0) > 3 + start.length * TEXT_CONTROL_SHARE;
}

function kindOfText(start: string, mediaType: string, path: string): Content['kind'] {
  if (mediaType === 'text/html' || mediaType === 'application/xhtml+xml') return 'html';
  if (mediaType.endsWith('markdown') || /(?:\.mdx?|\.markdown|\/llms(?:-full)?\.txt)$/i.test(path)) return 'markdown';
  // Plain text that looks like HTML is someone's source file.
  return !mediaType.startsWith('text/') && HTML_START.test(start) ? 'html' : 'text';
}
