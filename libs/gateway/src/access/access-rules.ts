import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import type { Caller } from '@devtools/platform/call';
import { type ApiKeyEntry, type ConfigFile, readConfigFile, type Settings } from '@devtools/platform/config';
import { DevtoolsError, messageOf } from '@devtools/platform/errors';
import { LOG, SETTINGS } from '@devtools/platform/runtime';
import type { Logger } from '@devtools/platform/telemetry';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { followFile } from './file-changes.ts';

/** The part of `config.yaml` that follows the file while the gateway runs: keys, groups, policy and the rate limit. */
@Injectable()
export class AccessRules extends EventEmitter<{ reloaded: [] }> implements OnApplicationShutdown {
  policy!: ConfigFile['policy'];
  callsPerMinute?: number;
  /** Stays true once there has been a key: removing the last one must not open the endpoint to all. */
  hadKeys = false;
  /** Why the file on disk is not the one in force. */
  reloadProblem?: string;
  private auth!: ConfigFile['auth'];
  private keys!: Map<string, ApiKeyEntry>;
  private stopFollowing?: () => void;
  private readonly path: string;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {
    super();
    this.path = settings.DEVTOOLS_CONFIG ?? join(settings.DEVTOOLS_DATA_DIR, 'config.yaml');
    this.adopt(settings.file);
  }

  follow(): void {
    this.stopFollowing = followFile(this.path, (size) => this.reload(size));
  }

  keyWithDigest(sha256: string): ApiKeyEntry | undefined {
    return this.keys.get(sha256);
  }

  /** Adds the aliases of the groups, and whether they make an admin. */
  callerFor(id: string, name: string, memberships: readonly string[]): Caller {
    const { group_aliases: aliases, admin_groups: adminGroups } = this.auth;
    const aliased = memberships.flatMap((group) =>
      Object.hasOwn(aliases, group) ? [group, aliases[group] ?? group] : group,
    );
    const groups = [...new Set(aliased)];
    return { id, name, groups, admin: groups.some((group) => adminGroups.includes(group)) };
  }

  onApplicationShutdown(): void {
    this.stopFollowing?.();
  }

  private async reload(size: number): Promise<void> {
    try {
      // A file caught in the middle of being written would otherwise lift every rule.
      if (size === 0) throw new DevtoolsError('failed_precondition', `${this.path} is empty or missing`);
      this.adopt(await readConfigFile(this.path));
      this.reloadProblem = undefined;
      this.emit('reloaded');
      this.log.info('Reloaded keys and policy');
    } catch (error) {
      this.reloadProblem = messageOf(error);
      this.log.error(
        { problem: this.reloadProblem },
        'The configuration file is invalid; the last good one stays in force',
      );
    }
  }

  private adopt({ auth, policy, rate_limit }: ConfigFile): void {
    this.auth = auth;
    this.keys = new Map(auth.api_keys.map((key) => [key.sha256, key]));
    this.hadKeys ||= this.keys.size > 0;
    this.policy = policy;
    this.callsPerMinute = rate_limit.per_minute;
  }
}
