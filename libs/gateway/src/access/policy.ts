import type { Caller } from '@devtools/platform/call';
import type { PolicyRule } from '@devtools/platform/config';
import { namePattern } from './name-pattern.ts';

/** What a rule is asked about. */
export interface Subject {
  /** The tool, and any other that does the same work. */
  names: readonly string[];
  action?: string;
}

interface Entry {
  allows: boolean;
  tool: RegExp;
  action?: RegExp;
}

/** The first rule that names one of the caller's groups and matches the subject decides; no match allows. */
export class Policy {
  private readonly rules: { groups?: string[]; entries: Entry[] }[];

  constructor(rules: readonly PolicyRule[]) {
    this.rules = rules.map((rule) => ({
      groups: rule.groups?.includes('*') ? undefined : rule.groups,
      entries: entriesOf(rule),
    }));
  }

  allows(caller: Pick<Caller, 'groups'>, { names, action }: Subject): boolean {
    return this.verdict(caller, names, (entry) => !entry.action || (action !== undefined && entry.action.test(action)));
  }

  /** False when the caller can use no action of the tool, so that it is not worth listing. */
  allowsSome(caller: Pick<Caller, 'groups'>, names: readonly string[]): boolean {
    return this.verdict(caller, names, (entry) => !entry.action || entry.allows);
  }

  private verdict(
    caller: Pick<Caller, 'groups'>,
    names: readonly string[],
    applies: (entry: Entry) => boolean,
  ): boolean {
    for (const { groups, entries } of this.rules) {
      if (groups && !groups.some((group) => caller.groups.includes(group))) continue;
      const match = entries.find((entry) => applies(entry) && names.some((name) => entry.tool.test(name)));
      if (match) return match.allows;
    }
    return true;
  }
}

/** Within a rule the more specific pattern wins, and `deny` wins a tie. */
function entriesOf({ allow = [], deny = [] }: PolicyRule): Entry[] {
  const written = [...deny.map((text) => ({ text, allows: false })), ...allow.map((text) => ({ text, allows: true }))];
  return written
    .toSorted((a, b) => specificity(b.text) - specificity(a.text))
    .map(({ text, allows }) => {
      const [tool = '', action = '*'] = text.split(':').map((part) => part.trim());
      return { allows, tool: namePattern(tool), action: action === '*' ? undefined : namePattern(action) };
    });
}

function specificity(pattern: string): number {
  return pattern.replace(/[*:]/g, '').length;
}
