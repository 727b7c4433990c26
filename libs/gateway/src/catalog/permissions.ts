import type { Caller } from '@devtools/platform/call';
import type { PolicyRule, Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { LOG, SETTINGS } from '@devtools/platform/runtime';
import type { Logger } from '@devtools/platform/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { AccessRules, namePattern, Policy, type Subject } from '../access/index.ts';
import { Catalog } from './catalog.ts';
import { isReadByTool, patternsMeant } from './spellings.ts';

/** Whether a caller may use something: what the operator turned off for all, then the policy for the caller's groups. */
@Injectable()
export class Permissions {
  private readonly serverWide: Policy;
  private policy: Policy;

  constructor(
    private readonly catalog: Catalog,
    rules: AccessRules,
    @Inject(SETTINGS) settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {
    const { DISABLED_FUNCTIONS, DISABLED_TOOLS, file } = settings;
    const disabled = [...DISABLED_FUNCTIONS, ...DISABLED_TOOLS].filter((word) => !isReadByTool(word, catalog));
    this.serverWide = this.compile([{ deny: [...disabled, ...turnedOff(catalog, file.enabled_tools)] }]);
    this.policy = this.compile(rules.policy);
    rules.on('reloaded', () => (this.policy = this.compile(rules.policy)));
  }

  allows(caller: Caller, subject: Subject): boolean {
    return this.serverWide.allows(caller, subject) && this.policy.allows(caller, subject);
  }

  allowsSome(caller: Caller, names: readonly string[]): boolean {
    return this.serverWide.allowsSome(caller, names) && this.policy.allowsSome(caller, names);
  }

  /** Says why `allows` did not. */
  refusal(caller: Caller, subject: Subject): DevtoolsError {
    const what = [subject.names[0], subject.action].filter(Boolean).join(':');
    const why = this.serverWide.allows(caller, subject)
      ? 'is denied to your groups by policy'
      : 'is disabled on this server';
    return new DevtoolsError('permission_denied', `${what} ${why}.`);
  }

  /** Spellings are settled here, once, so that a call only matches patterns. */
  private compile(rules: readonly PolicyRule[]): Policy {
    const { catalog } = this;
    const unknown = new Set<string>();
    function resolve(words: readonly string[] = []): string[] {
      return words.flatMap((word) => {
        const patterns = patternsMeant(word, catalog);
        if (!patterns) unknown.add(word);
        return patterns ?? [];
      });
    }
    const policy = new Policy(
      rules.map(({ groups, allow, deny }) => ({ groups, allow: resolve(allow), deny: resolve(deny) })),
    );
    if (unknown.size > 0)
      this.log.warn({ names: [...unknown] }, 'DISABLED_FUNCTIONS or the policy names no known tool or action');
    return policy;
  }
}

/** A tool's own entry in `enabled_tools` beats its toolset's. */
function turnedOff({ tools }: Catalog, enabled: Record<string, boolean>): string[] {
  function choiceFor(name: string): boolean | undefined {
    return Object.entries(enabled).find(([written]) => namePattern(written).test(name))?.[1];
  }
  return [...tools].flatMap(([name, { toolset }]) => ((choiceFor(name) ?? choiceFor(toolset)) === false ? name : []));
}
