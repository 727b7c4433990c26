import type { Route } from './catalog.ts';
import { choose, forgive, reject } from './choices.ts';
import type { CommandWriter, Draft } from './commands.ts';
import type { Ranking } from './ranking.ts';
import type { Session } from './sessions.ts';
import type { Values } from './template.ts';
import { suits } from './values.ts';
import { isVerdictWord, verdictOf } from './verdict.ts';
import { FILLER, type Word, wordsOf } from './words.ts';

export type Outcome = 'approved' | 'adjust' | 'rejected' | 'unclear';

/** Applies the user's response to a session's command. */
export class Feedback {
  constructor(
    private readonly ranking: Ranking,
    private readonly writer: CommandWriter,
  ) {}

  apply(session: Session, route: Route, response: string): Outcome {
    const draft = this.writer.write(route, session);
    const { approves, rejects, stepBack } = verdictOf(response);
    session.approved = approves && draft.missing.length === 0 && draft.command === session.shown;
    if (!rejects) forgive(session, route, 'command');
    if (approves) return session.approved ? 'approved' : 'adjust';

    const words = wordsOf(response);
    const finder = this.writer.read(route, words, true, draft.values);
    const answered = { ...finder.values, ...this.replacement(words, draft) };
    const hints = finder.unused.filter(
      ({ plain, text }) => !isVerdictWord(plain) && !Object.values(answered).includes(text),
    );
    // What is said while a text is awaited is that text, and no hint.
    const awaitsText =
      !rejects && draft.missing.length === 1 && this.writer.slot(draft.missing[0] ?? '').kind === 'text';
    const refined = stepBack ? undefined : this.betterCommand(route, hints);
    const better = awaitsText ? undefined : (this.namedTool(session, route, hints) ?? refined);
    if (better) {
      choose(session, better, 'command');
      Object.assign(session.given, finder.values, this.writer.read(better, words, true, draft.values).values);
    } else if (Object.keys(answered).length > 0 && !stepBack) {
      Object.assign(session.given, answered);
    } else if (rejects) {
      reject(session, route, stepBack ?? 'command');
      return 'rejected';
    } else {
      const answer = this.bareAnswer(words, draft);
      if (!answer) return 'unclear';
      Object.assign(session.given, answer);
    }
    return 'adjust';
  }

  /** As in "use helm instead". */
  private namedTool({ question }: Session, current: Route, hints: Word[]): Route | undefined {
    const said = ` ${textOf(hints).toLowerCase()} `;
    const matches = this.ranking.rank(`${question} ${said}`);
    return matches.find(({ route }) => route.tool !== current.tool && said.includes(` ${route.tool.toLowerCase()} `))
      ?.route;
  }

  private betterCommand(current: Route, hints: Word[]): Route | undefined {
    const siblings = this.ranking
      .rank(textOf(hints))
      .filter(
        ({ route }) =>
          route.tool === current.tool && route.toolchain === current.toolchain && route.workflow === current.workflow,
      );
    const present = siblings.find(({ route }) => route === current)?.score ?? 0;
    return siblings.find(({ score }) => score > present)?.route;
  }

  /** When one value was asked for, the response may be just that. */
  private bareAnswer(words: Word[], { missing: [name, another] }: Draft): Values | undefined {
    const [word, other] = contentOf(words);
    if (!name || another || !word || word.key || words.at(-1)?.raw.endsWith('?')) return undefined;
    const slot = this.writer.slot(name);
    const text = slot.kind === 'text' ? words.map(({ raw }) => raw).join(' ') : word.text;
    return (slot.kind === 'text' || !other) && suits({ ...word, text }, slot) ? { [name]: text } : undefined;
  }

  /** "staging instead of prod" or "staging, not prod", where the command has the latter. */
  private replacement(words: Word[], { values }: Draft): Values {
    const old = words.find(({ negated, text }) => negated && Object.values(values).includes(text));
    const name = Object.keys(values).find((key) => values[key] === old?.text);
    const [word, other] = contentOf(words);
    return name && word && !other && suits(word, this.writer.slot(name)) ? { [name]: word.text } : {};
  }
}

function contentOf(words: Word[]): Word[] {
  return words.filter(({ negated, plain }) => !negated && !FILLER.has(plain) && !isVerdictWord(plain));
}

function textOf(words: Word[]): string {
  return words.map(({ text }) => text).join(' ');
}
