import { randomUUID } from 'node:crypto';
import { type Check as ServiceCheck } from '@devtools/contracts/common';
import { type CallContext, type Caller, LOCAL_CALLER, startDeadline, untilAborted } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { messageOf } from '@devtools/platform/errors';
import { type Backend, ServiceDirectory } from '@devtools/platform/rpc';
import { SETTINGS } from '@devtools/platform/runtime';
import { Cache, REDIS, type Redis } from '@devtools/platform/state';
import { Inject, Injectable } from '@nestjs/common';
import { AccessRules, Authenticator } from '../access/index.ts';
import { CONTRIBUTIONS, type Contributions } from '../catalog/index.ts';
import type { Check } from './check.ts';

interface Diagnosable {
  diagnose(request: object, context: CallContext): Promise<{ checks: ServiceCheck[] }>;
}

/** Enough for embedded storage to be created on a slow machine. */
const DIAGNOSIS_TIMEOUT_MS = 30_000;
/** Diagnosing asks upstreams, so a caller who keeps asking must not use up their quotas. */
const REPORT_LIFETIME_MS = 1000;
const ASK_THE_OPERATOR = 'Ask the operator: only admins are shown the details.';

/** The one answer behind `doctor`, `/status` and the console. */
@Injectable()
export class StatusReporter {
  /** Its own, since each replica speaks for itself. */
  private readonly reports = new Cache();

  constructor(
    private readonly services: ServiceDirectory,
    private readonly rules: AccessRules,
    private readonly authenticator: Authenticator,
    @Inject(REDIS) private readonly redis: Redis | undefined,
    @Inject(CONTRIBUTIONS) private readonly contributions: Contributions,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** Remedies quote errors, addresses and paths of the server, so they are for admins alone. */
  async report({ admin }: Caller): Promise<Check[]> {
    const { value } = await this.reports.get({
      name: 'status',
      key: [],
      freshMs: REPORT_LIFETIME_MS,
      signal: new AbortController().signal,
      load: async () => ({ value: await this.checkAll() }),
    });
    return admin ? value : value.map((check) => (check.remedy ? { ...check, remedy: ASK_THE_OPERATOR } : check));
  }

  private async checkAll(): Promise<Check[]> {
    const { redis } = this;
    const { oidc } = this.authenticator;
    const probes: Promise<Check | Check[]>[] = this.services.backends.map((backend) => this.diagnose(backend));
    if (redis)
      probes.push(
        attempt('redis', () => redis.ping(), 'Check REDIS_URL. Until then, caches and limits are per process.'),
      );
    if (oidc) probes.push(attempt('sign-in', async () => (await oidc()).keys.refresh(), 'Check OAUTH_ISSUER.'));

    const checks = (await Promise.all(probes)).flat();
    const remedy = this.rules.reloadProblem;
    if (this.settings.DEVTOOLS_CONFIG || remedy) checks.push({ name: 'config.yaml', ok: !remedy, remedy });
    return [...checks, ...this.contributions.checks];
  }

  private async diagnose({ name, service }: Backend): Promise<Check[]> {
    const { signal, at, release } = startDeadline(DIAGNOSIS_TIMEOUT_MS, `The ${name} service`);
    const context = {
      caller: LOCAL_CALLER,
      signal,
      deadline: at,
      traceId: randomUUID().replaceAll('-', ''),
      progress() {},
    };
    try {
      // Every domain's service has this method, which a test holds them to.
      const client = this.services.client(service) as unknown as Diagnosable;
      const { checks } = await untilAborted(client.diagnose({}, context), signal);
      return [
        { name, ok: true },
        ...checks.map((check) => ({ name: `${name}: ${check.name}`, ok: check.ok, remedy: check.remedy })),
      ];
    } catch (error) {
      return [{ name, ok: false, remedy: `${messageOf(error)} Check that it runs, and read its log.` }];
    } finally {
      release();
    }
  }
}

async function attempt(name: string, probe: () => Promise<unknown>, advice: string): Promise<Check> {
  try {
    await probe();
    return { name, ok: true };
  } catch (error) {
    return { name, ok: false, remedy: `${messageOf(error).replace(/\.?$/, '.')} ${advice}` };
  }
}
