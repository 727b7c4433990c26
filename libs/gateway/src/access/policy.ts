import type { Caller } from '@devtools/platform/call';
import type { PolicyRule } from '@devtools/platform/config';
import { namePattern } from './name-pattern.ts';

/** What a rule is asked about. */
export interface Subject {
  /** The tool, then any other that does the same work, whose denial covers it. */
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
      const match = entries.find((entry) => applies(entry) && concerns(entry, names));
      if (match) return match.allows;
    }
    return true;
  }
}

function concerns({ allows, tool }: Entry, names: readonly string[]): boolean {
  return allows ? tool.test(names[0] ?? '') : names.some((name) => tool.test(name));
}

/** Within a rule a pattern with an action wins, then the longer one, and `deny` wins a tie. */
function entriesOf({ allow = [], deny = [] }: PolicyRule): Entry[] {
  const written = [...deny.map((text) => ({ text, allows: false })), ...allow.map((text) => ({ text, allows: true }))];
  return written
    .map(({ text, allows }) => {
      return { allows, ...parsePattern(text), letters: text.replace(/[*:]/g, '').length };
    })
    .toSorted((a, b) => Number(!a.action) - Number(!b.action) || b.letters - a.letters);
}

/** `tool`, or `tool:action`. */
export function parsePattern(text: string): Pick<Entry, 'tool' | 'action'> {
  const [tool = '', action = ''] = text.split(':').map((part) => part.trim());
  return { tool: namePattern(tool), action: action === '' || action === '*' ? undefined : namePattern(action) };
}
