import { Agent, buildConnector, type Dispatcher, EnvHttpProxyAgent } from 'undici';
import type { Settings } from '../config/index.ts';
import type { EgressGuard } from './egress-guard.ts';

export type ProxySettings = Pick<Settings, 'HTTP_PROXY' | 'HTTPS_PROXY' | 'NO_PROXY'> & {
  /** The authorities to trust at the operator's addresses, in place of the usual ones. */
  authorities?: string[];
};

/** Requests have a deadline of their own, which covers headers and body alike. */
const POOL = { connections: 128, headersTimeout: 0, bodyTimeout: 0 };

/** The two ways out. They share no connections, so a caller never rides on one that was opened unchecked. */
export class Routes {
  private readonly open: Dispatcher;
  private readonly guarded: Dispatcher;
  private readonly proxied: boolean;

  constructor(
    private readonly settings: ProxySettings,
    private readonly guard: EgressGuard,
  ) {
    this.proxied = Boolean(settings.HTTP_PROXY ?? settings.HTTPS_PROXY);
    this.open = this.createDispatcher(settings.authorities && buildConnector({ ca: settings.authorities }));
    this.guarded = this.createDispatcher(guard.connector());
  }

  async to(url: URL, trusted: boolean): Promise<Dispatcher> {
    if (trusted) return this.open;
    if (this.proxied) await this.guard.checkProxied(url.hostname);
    return this.guarded;
  }

  async close(): Promise<void> {
    await Promise.all([this.open.destroy(), this.guarded.destroy()]);
  }

  private createDispatcher(connect?: buildConnector.connector): Dispatcher {
    if (!this.proxied) return new Agent({ ...POOL, connect });
    const { HTTP_PROXY = '', HTTPS_PROXY = '', NO_PROXY = '' } = this.settings;
    // `connect` serves only the direct connections, so the proxy itself may be private.
    return new EnvHttpProxyAgent({
      ...POOL,
      connect,
      httpProxy: HTTP_PROXY,
      httpsProxy: HTTPS_PROXY,
      noProxy: NO_PROXY,
      proxyTunnel: false,
    });
  }
}
