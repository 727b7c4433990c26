import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { DevtoolsError } from '@devtools/platform/errors';
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';

/** Names that Python and Windows use, and the Encoding Standard does not. */
const LABELS = new Map(
  Object.entries({
    'utf-8-sig': 'utf-8',
    cp932: 'shift_jis',
    cp936: 'gbk',
    cp949: 'euc-kr',
    cp950: 'big5',
    'latin-1': 'latin1',
    utf16le: 'utf-16le',
  }),
);

interface Chardetng {
  memory: { buffer: ArrayBuffer };
  __wbindgen_malloc(length: number): number;
  detect(result: number, bytes: number, length: number): void;
}

/** The WHATWG decode: a byte order mark wins, then the caller's label, then Firefox's guess from the whole file. */
export function decode(bytes: Uint8Array, label: string): { text: string; encoding: string; isGuess: boolean } {
  const given = label && normalizeEncoding(LABELS.get(label.toLowerCase()) ?? label);
  if (label && !given) {
    throw new DevtoolsError(
      'invalid_argument',
      `encoding: "${label}" is unknown. Use a name such as utf-8, gbk, shift_jis or windows-1252.`,
    );
  }
  const known = getBOMEncoding(bytes) ?? (given || (isUtf8(bytes) ? 'utf-8' : undefined));
  const encoding = known ?? guess(bytes);
  return { text: legacyHookDecode(bytes, encoding), encoding, isGuess: !known };
}

/** Calls the module directly, since the package's own wrapper needs a bundler that imports WebAssembly. */
function guess(bytes: Uint8Array): string {
  const code = readFileSync(createRequire(import.meta.url).resolve('chardetng-wasm/dist/chardetng_wasm_bg.wasm'));
  const imports = { './chardetng_wasm_bg.js': { __wbindgen_throw: (): void => {} } };
  const wasm = new WebAssembly.Instance(new WebAssembly.Module(code), imports).exports as Chardetng;
  const [result, input] = [wasm.__wbindgen_malloc(8), wasm.__wbindgen_malloc(bytes.length)];
  new Uint8Array(wasm.memory.buffer).set(bytes, input);
  wasm.detect(result, input, bytes.length);
  const memory = Buffer.from(wasm.memory.buffer);
  const name = memory.readUInt32LE(result);
  return memory.toString('latin1', name, name + memory.readUInt32LE(result + 4)).toLowerCase();
}
