import { Notice } from '@devtools/contracts/fetch';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import sniffEncoding from 'html-encoding-sniffer';

const SAMPLE_LENGTH = 50_000;
const TOLERATED_REPLACEMENTS = 3;

/** By the HTML standard: a byte order mark, then the header's charset, then `<meta>`. Failing all three, UTF-8. */
export function decode(bytes: Uint8Array, charset: string | undefined, isHtml: boolean): string {
  const options = { xml: !isHtml, transportLayerEncodingLabel: charset, defaultEncoding: 'UTF-8' };
  return legacyHookDecode(bytes, sniffEncoding(bytes, options));
}

export function decodingNotices(text: string): Notice[] {
  const replacements = text.slice(0, SAMPLE_LENGTH).split('\ufffd').length - 1;
  return replacements > TOLERATED_REPLACEMENTS ? [Notice.UNDECODABLE] : [];
}
