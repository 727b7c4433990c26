import type { Route } from './catalog.ts';
import { choose, reject } from './choices.ts';
import type { CommandWriter, Draft } from './commands.ts';
import type { Ranking } from './ranking.ts';
import type { Session } from './sessions.ts';
import type { Values } from './template.ts';
import { isUsable } from './values.ts';
import { isVerdictWord, verdictOf } from './verdict.ts';
import { FILLER, type Word, wordsOf } from './words.ts';

export type Status = 'approved' | 'adjust' | 'unclear';

/** Applies the user's response to a session's command. */
export class Feedback {
  constructor(
    private readonly ranking: Ranking,
    private readonly writer: CommandWriter,
  ) {}

  apply(session: Session, route: Route, response: string): Status {
    const draft = this.writer.write(route, session);
    const { approves, rejects, stepBack } = verdictOf(response);
    session.approved = approves && draft.missing.length === 0 && draft.command === session.shown;
    if (approves) return session.approved ? 'approved' : 'adjust';

    const words = wordsOf(response);
    const finder = this.writer.read(route, words, true, draft.values);
    const answered = { ...bareAnswer(words, draft), ...finder.values, ...replacement(words, draft) };
    const hints = finder.unused.filter(
      ({ plain, text }) => !isVerdictWord(plain) && !Object.values(answered).includes(text),
    );
    const better = this.namedTool(session, route, hints) ?? (stepBack ? undefined : this.betterCommand(route, hints));
    if (better) {
      choose(session, better, 'command');
      Object.assign(session.given, finder.values, this.writer.read(better, words, true, draft.values).values);
    } else if (Object.keys(answered).length > 0 && !stepBack) {
      Object.assign(session.given, answered);
    } else if (rejects) {
      reject(session, route, stepBack ?? 'command');
    } else {
      return 'unclear';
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
}

/** One word, when one value was asked for. */
function bareAnswer([word, other]: Word[], { missing: [name, another] }: Draft): Values {
  if (!word || other || !name || another || word.key || !isUsable(word) || (word.endsClause && !word.text)) return {};
  return isVerdictWord(word.plain) || FILLER.has(word.plain) ? {} : { [name]: word.text };
}

/** "staging instead of prod" or "staging, not prod", where the command has the latter. */
function replacement(words: Word[], { values }: Draft): Values {
  const old = words.find(({ negated, text }) => negated && Object.values(values).includes(text));
  const name = Object.keys(values).find((key) => values[key] === old?.text);
  const fresh = words.filter(
    (word) => !word.negated && !FILLER.has(word.plain) && !isVerdictWord(word.plain) && word.plain !== 'rather',
  );
  const [word, other] = fresh;
  return name && word && !other && isUsable(word) ? { [name]: word.text } : {};
}

function textOf(words: Word[]): string {
  return words.map(({ text }) => text).join(' ');
}
