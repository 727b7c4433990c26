import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');

/** The name of the special range that an address is in, such as `loopback`; undefined for a public address. */
export function privateRangeOf(address: string): string | undefined {
  const parsed = destinationOf(address);
  const range = parsed.range();
  if (range !== 'unicast') return range;
  return parsed instanceof ipaddr.IPv6 && !parsed.match(GLOBAL_IPV6) ? 'reserved' : undefined;
}

/** Judges hosts and addresses against entries such as `wiki.corp`, `*.corp`, `10.1.2.3` and `10.0.0.0/8`. */
export class AllowList {
  private readonly names: string[] = [];
  private readonly ranges: [Address, number][] = [];

  constructor(entries: readonly string[]) {
    for (const entry of entries.map((written) => written.toLowerCase().replace(/[[\]]/g, ''))) {
      if (entry.includes('/')) this.ranges.push(ipaddr.parseCIDR(entry));
      else if (ipaddr.isValid(entry)) this.ranges.push([ipaddr.parse(entry), entry.includes(':') ? 128 : 32]);
      else this.names.push(entry.replace(/^\*/, ''));
    }
  }

  allows(host: string, address: string): boolean {
    const name = host.toLowerCase().replace(/\.$/, '');
    if (this.names.some((entry) => (entry.startsWith('.') ? name.endsWith(entry) : name === entry))) return true;
    const parsed = destinationOf(address);
    return this.ranges.some(([base, bits]) => base.kind() === parsed.kind() && parsed.match(base, bits));
  }
}

/** Unwraps IPv4-mapped and NAT64 addresses, which reach the IPv4 address in their last four bytes. */
function destinationOf(address: string): Address {
  const parsed = ipaddr.process(address);
  return parsed.range() === 'rfc6052' ? ipaddr.fromByteArray(parsed.toByteArray().slice(-4)) : parsed;
}
