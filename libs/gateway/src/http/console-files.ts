import { hash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { distPath } from '@devtools/platform/runtime';

export const PAGE = 'index.html';

export interface ConsoleFile {
  headers: Record<string, string>;
  plain: Buffer;
  gzipped: Buffer;
}

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** The built console by file name. Requests are answered from this map, so none of them names a path. */
export async function readConsoleFiles(issuer: string | undefined): Promise<Map<string, ConsoleFile>> {
  const page = await readFile(distPath(`console/${PAGE}`));
  const policy = securityPolicy(page.toString(), issuer);
  const files = new Map<string, ConsoleFile>();
  for (const name of [PAGE, ...(await readdir(distPath('console/assets')))]) {
    const plain = name === PAGE ? page : await readFile(distPath(`console/assets/${name}`));
    const headers = {
      'content-type': TYPES[extname(name)] ?? 'application/octet-stream',
      // An asset's name holds the hash of its content.
      'cache-control': name === PAGE ? 'no-cache' : 'public, max-age=31536000, immutable',
      'content-security-policy': policy,

      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
      vary: 'accept-encoding',
    };
    files.set(name, { headers, plain, gzipped: await promisify(gzip)(plain) });
  }
  return files;
}

/** Nothing loads from outside, and the page talks only to this gateway and the identity provider. */
function securityPolicy(page: string, issuer: string | undefined): string {
  const ownScripts = [...page.matchAll(/<script>(.*?)<\/script>/gs)].map(
    ([, script = '']) => `'sha256-${hash('sha256', script, 'base64')}'`,
  );
  return [
    "default-src 'none'",
    ["script-src 'self'", ...ownScripts].join(' '),
    "style-src 'self'",
    "img-src 'self' data:",
    issuer ? `connect-src 'self' ${new URL(issuer).origin}` : "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}
