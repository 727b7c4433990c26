import type { Catalog, Route } from './catalog.ts';
import type { Match, Ranking } from './ranking.ts';
import type { Session } from './sessions.ts';
import { fillTemplate, slotsOf, type Values } from './template.ts';
import { type Slot, slotFor, ValueFinder } from './values.ts';
import { type Word, wordsOf } from './words.ts';

/** What a question says is not wanted. */
const UNWANTED = /\b(without|instead of|rather than|(but|and) (not|do not|don['’]t))\b[^,.;]*/gi;
/** Of close rivals, the command that has a use for the question's values wins. */
const RIVALS = 8;
const VALUE_BONUS = 1.1;

export interface Draft {
  command: string;
  missing: string[];
  values: Values;
}

/** Fills a route's template from what a session's user has said. */
export class CommandWriter {
  constructor(
    private readonly catalog: Catalog,
    private readonly ranking: Ranking,
  ) {}

  /** Every route, best first. */
  matchesFor(question: string): Match[] {
    const matches = this.ranking.rank(question.replace(UNWANTED, ' '));
    const words = wordsOf(question);
    for (const match of matches.slice(0, RIVALS))
      if (Object.keys(this.read(match.route, words, false).values).length > 0) match.score *= VALUE_BONUS;
    return matches.sort((a, b) => b.score - a.score);
  }

  write(route: Route, { question, given }: Pick<Session, 'question' | 'given'>): Draft {
    const { run } = route.entries.command;
    const found = { ...this.read(route, wordsOf(question), false).values, ...given };
    const values = Object.fromEntries(Object.entries(found).filter(([name]) => slotsOf(run).includes(name)));
    return { ...fillTemplate(run, values), values };
  }

  read(route: Route, words: Word[], isFeedback: boolean, known: Values = {}): ValueFinder {
    const { run } = route.entries.command;
    const slots = slotsOf(run).map((name) => this.slot(name));
    const finder = new ValueFinder(words, slots, {
      isFeedback,
      describesTool: (word) => this.ranking.describes(route.tool, word),
    });
    const [only, other] = fillTemplate(run, { ...known, ...finder.values }).missing;
    if (only && !other) finder.fillWithLeftover(this.slot(only));
    return finder;
  }

  slot(name: string): Slot {
    return slotFor(name, this.catalog);
  }

  /** Such as `snapshot (the snapshot to start from)`. */
  describeSlot(name: string): string {
    const description = this.catalog.values[name]?.description;
    return description ? `${name} (${description})` : name;
  }
}
