import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import { buildConnector } from 'undici';
import { DevtoolsError } from '../errors/index.ts';
import { AllowList, privateRangeOf } from './address-ranges.ts';

export type Resolver = (host: string) => Promise<LookupAddress[]>;

/** Keeps addresses that callers choose away from private networks. */
export class EgressGuard {
  private readonly allowList: AllowList;

  constructor(
    allowed: readonly string[],
    private readonly resolve: Resolver = (host) => lookup(host, { all: true }),
  ) {
    this.allowList = new AllowList(allowed);
  }

  /** Connects to the very addresses that it checked, so a name cannot change its answer in between. */
  connector(): buildConnector.connector {
    const connect = buildConnector({ lookup: this.lookup });
    return (options, callback) => {
      // Node looks nothing up for a numeric host.
      const literal = literalOf(options.hostname);
      const refusal = literal === undefined ? undefined : this.refusal(literal, literal);
      if (refusal) callback(refusal, null);
      else connect(options, callback);
    };
  }

  /**
   * Judges a target that a proxy will connect to. A name that does not resolve here is left to the proxy:
   * networks that demand one often have no public DNS.
   */
  async checkProxied(host: string): Promise<void> {
    const known = /(^|\.)localhost\.?$/.test(host) ? '127.0.0.1' : literalOf(host);
    const answers = known ? [{ address: known }] : await this.resolve(host).catch(() => []);
    this.requireAllowed(host, answers);
  }

  private readonly lookup: LookupFunction = (host, options, callback) => {
    this.resolve(host)
      .then((answers) => {
        this.requireAllowed(host, answers);
        if (options.all) callback(null, answers);
        else callback(null, answers[0]?.address ?? '', answers[0]?.family);
      })
      .catch((error: Error) => callback(error, ''));
  };

  private requireAllowed(host: string, answers: { address: string }[]): void {
    for (const { address } of answers) {
      const refusal = this.refusal(host, address);
      if (refusal) throw refusal;
    }
  }

  private refusal(host: string, address: string): DevtoolsError | undefined {
    const range = privateRangeOf(address);
    if (!range || this.allowList.allows(host, address)) return undefined;
    return new DevtoolsError(
      'permission_denied',
      `${host} is not a public address (range: ${range}). The operator can allow its host or range in EGRESS_ALLOW_PRIVATE.`,
    );
  }
}

function literalOf(host: string): string | undefined {
  const bare = host.replace(/^\[|\]$/g, '');
  return isIP(bare) ? bare : undefined;
}
