import { isIP } from 'node:net';
import { httpUrl, list, text } from '../fields.ts';

function isHostOrRange(entry: string): boolean {
  const [, address = '', bits] = /^\[?([^/\]]*)\]?(?:\/(\d+))?$/.exec(entry) ?? [];
  const family = isIP(address);
  if (family === 0) return /^(\*?\.)?[\w-]+(\.[\w-]+)*$/.test(entry);
  return bits === undefined || Number(bits) <= (family === 4 ? 32 : 128);
}

const proxy = text()
  .transform((address) => (address.includes('://') ? address : `http://${address}`))
  .pipe(httpUrl());

export const networkSettings = {
  EGRESS_ALLOW_PRIVATE: list(
    text().refine(isHostOrRange, 'expected a host, *.domain, address or CIDR range, with no port'),
  )
    .prefault('')
    .describe('Hosts, `*.domains` and CIDR ranges that an address chosen by a caller may reach although private.'),
  HTTPS_PROXY: proxy.optional().describe('Proxy for HTTPS requests. The lower-case name works too.'),
  HTTP_PROXY: proxy.optional().describe('Proxy for HTTP requests, and for HTTPS when `HTTPS_PROXY` is unset.'),
  NO_PROXY: text().optional().describe('Hosts that are reached directly.'),
  MCP_USER_AGENT: text()
    .optional()
    .describe('The `User-Agent` of outbound requests, in place of `mcp-devtools/VERSION`.'),
};
