export interface Info {
  title?: string;
  author?: string;
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', '\n': '', '\r': '' };
const LONGEST_DICTIONARY = 8192;

/**
 * The title and author where they are written plainly, as in most files, without parsing the file a second time.
 * Undefined for anything else: a compressed or encrypted dictionary, an indirect value, PDFDocEncoding's own letters.
 */
export function plainInfo(pdf: Buffer): Info | undefined {
  const reference = pdf.lastIndexOf('/Info ');
  const [, id] = /^\/Info (\d+ \d+) R/.exec(pdf.toString('latin1', reference, reference + 30)) ?? [];
  if (!id || pdf.includes('/Encrypt')) return undefined;
  const start = Math.max(...['\n', '\r'].map((lineEnd) => pdf.lastIndexOf(`${lineEnd}${id} obj`)));
  const [dictionary = '', ...rest] = pdf.toString('latin1', start, start + LONGEST_DICTIONARY).split('endobj');
  if (start < 0 || rest.length === 0) return undefined;
  const [title, author] = ['Title', 'Author'].map((key) =>
    dictionary.includes(`/${key}`) ? stringAt(dictionary, key) : '',
  );
  return title === undefined || author === undefined ? undefined : { title, author };
}

function stringAt(dictionary: string, key: string): string | undefined {
  const [, literal, hex] =
    new RegExp(String.raw`/${key}\s*(?:\(((?:[^\\()]|\\.)*)\)|<([\da-fA-F]*)>)`, 's').exec(dictionary) ?? [];
  const raw = literal?.replace(/\\([0-7]{1,3}|.)/gs, unescaped) ?? (hex && Buffer.from(hex, 'hex').toString('latin1'));
  if (raw?.startsWith('\xfe\xff')) return new TextDecoder('utf-16be').decode(Buffer.from(raw, 'latin1')).trim();
  return raw === undefined || /[^ -~]/.test(raw) ? undefined : raw.trim();
}

function unescaped(_: string, code: string): string {
  return /^[0-7]/.test(code) ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code);
}
