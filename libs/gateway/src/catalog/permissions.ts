import type { Caller } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { LOG, SETTINGS } from '@devtools/platform/runtime';
import type { Logger } from '@devtools/platform/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { AccessRules, namePattern, type Subject } from '../access/index.ts';
import { Policy } from '../access/policy.ts';
import { Catalog } from './catalog.ts';
import { actionsOf } from './input-schema.ts';

/** Whether a caller may use something: what the operator turned off for all, then the policy for the caller's groups. */
@Injectable()
export class Permissions {
  private readonly switches: Policy;

  constructor(
    private readonly catalog: Catalog,
    private readonly rules: AccessRules,
    @Inject(SETTINGS) settings: Settings,
    @Inject(LOG) log: Logger,
  ) {
    const { enabled_tools: enabled, policy } = settings.file;
    const disabled = [...settings.DISABLED_FUNCTIONS, ...settings.DISABLED_TOOLS].flatMap((name) =>
      this.expandSwitch(name),
    );
    const turnedOff = [...catalog.tools].filter(([name, { toolset }]) => (enabled[name] ?? enabled[toolset]) === false);
    this.switches = new Policy([{ deny: [...disabled, ...turnedOff.map(([name]) => name)] }]);

    const written = [...disabled, ...policy.flatMap(({ allow = [], deny = [] }) => [...allow, ...deny])];
    const unknown = written.filter((pattern) => !this.matchesSomething(pattern));
    if (unknown.length > 0)
      log.warn({ names: unknown }, 'DISABLED_FUNCTIONS or the policy names no known tool or action');
  }

  allows(caller: Caller, subject: Subject): boolean {
    return this.switches.allows(caller, subject) && this.rules.policy.allows(caller, subject);
  }

  allowsSome(caller: Caller, names: readonly string[]): boolean {
    return this.switches.allowsSome(caller, names) && this.rules.policy.allowsSome(caller, names);
  }

  /** Says why `allows` did not. */
  refusal(caller: Caller, subject: Subject): DevtoolsError {
    const what = [subject.names[0], subject.action].filter(Boolean).join(':');
    const why = this.switches.allows(caller, subject)
      ? 'is denied to your groups by policy'
      : 'is disabled on this server';
    return new DevtoolsError('permission_denied', `${what} ${why}.`);
  }

  private expandSwitch(name: string): string[] {
    for (const { tool, switches = {} } of this.catalog.tools.values()) {
      const action = switches[name.toLowerCase()];
      if (action !== undefined) return action === null ? [] : [`${tool.name}:${action}`];
    }
    return [name];
  }

  private matchesSomething(pattern: string): boolean {
    const [name, action] = pattern.split(':').map((part) => namePattern(part.trim()));
    const { tools, resources, prompts } = this.catalog;
    if ([...resources, ...prompts].some((offering) => name?.test(offering.name))) return true;
    return [...tools.values()].some(({ tool }) => {
      if (!name?.test(tool.name)) return false;
      return !action || tool.action !== undefined || actionsOf(tool).some((known) => action.test(known));
    });
  }
}
