import { type Caller, DevtoolsError, fitRecords, type Store } from '@devtools/plugin-sdk';
import { type Catalog, type Level, LEVELS } from './catalog.ts';
import { above, choose, chosenMatch, optionsAt, select } from './choices.ts';
import { CommandWriter } from './commands.ts';
import { Feedback } from './feedback.ts';
import { BUILTIN_CATALOG, loadCatalog } from './load-catalog.ts';
import { type Match, Ranking } from './ranking.ts';
import { askAgain, describeChoice, justify, nextStep, selections, STEP_TOOLS } from './replies.ts';
import { type Session, Sessions } from './sessions.ts';

const RUNNERS_UP = 3;
const OFFERED_WITHOUT_MATCH = 20;

export async function openGuide(paths: string[], builtin: boolean, store: Store): Promise<Guide> {
  return new Guide(await loadCatalog(builtin ? [BUILTIN_CATALOG, ...paths] : paths), new Sessions(store));
}

/** The steps from a question to an approved command. */
export class Guide {
  private readonly writer: CommandWriter;
  private readonly feedback: Feedback;

  constructor(
    catalog: Catalog,
    private readonly sessions: Sessions,
  ) {
    const ranking = new Ranking(catalog);
    this.writer = new CommandWriter(catalog, ranking);
    this.feedback = new Feedback(ranking, this.writer);
  }

  async initiate(caller: Caller, question: string): Promise<object> {
    const session = await this.sessions.create(caller, question);
    return { ...selections(session), next: nextStep(session) };
  }

  /** Suggests the best option at `level`. `selected` is the caller's choice for the level above. */
  async suggest(caller: Caller, id: string, level: Level, selected?: string): Promise<object> {
    const session = await this.sessions.read(caller, id);
    const matches = this.writer.matchesFor(session.question);
    const parent = above(level);
    if (parent && selected?.trim()) select(session, matches, parent, selected);

    const [best, ...others] = optionsAt(level, session, matches);
    if (!best) throw new DevtoolsError('failed_precondition', 'The catalogue has changed. Call get_workflow again.');
    if (best.score === 0 && !(parent && session.chosen[parent])) return noMatch(session, matches);

    choose(session, best.route, level);
    const runnersUp = others.slice(0, RUNNERS_UP).map(({ route }) => route);
    const reply =
      level === 'command'
        ? {
            ...this.showCommand(session, best),
            alternatives: runnersUp.map((route) => this.writer.write(route, session).command),
          }
        : {
            ...describeChoice(best.route, level),
            alternatives: runnersUp.map((route) => route[level]),
            next: nextStep(session),
          };
    const result = session.shown ?? best.route[level];
    await this.sessions.record(caller, session, { step: STEP_TOOLS[level], input: selected, result });
    return { ...selections(session), ...reply };
  }

  async confirm(caller: Caller, id: string, response: string): Promise<object> {
    const session = await this.sessions.read(caller, id);
    const matches = this.writer.matchesFor(session.question);
    const before = chosenMatch(session, matches);
    if (!before)
      throw new DevtoolsError('failed_precondition', 'There is no command to confirm. Call generate_command.');

    const outcome = this.feedback.apply(session, before.route, response);
    const after = chosenMatch(session, matches);
    const reply = {
      status: outcome === 'rejected' ? 'adjust' : outcome,
      ...(after && this.showCommand(session, after)),
      ...(outcome === 'rejected' && this.showWhatElse(session, matches)),
      ...(outcome === 'unclear' && { next: askAgain(before.route) }),
    };
    await this.sessions.record(caller, session, { step: 'confirm_command', input: response, result: reply.status });
    return { ...selections(session), ...reply };
  }

  async status(caller: Caller, id: string): Promise<object> {
    const session = await this.sessions.read(caller, id);
    const { question, history, shown, approved, chosen } = session;
    const match = chosenMatch(session, this.writer.matchesFor(question));
    const missing = match ? this.writer.write(match.route, session).missing : [];
    return fitRecords(history.toReversed(), (latest, leftOut) => ({
      ...selections(session),
      question,
      step: Object.keys(chosen).length,
      command: shown,
      missing,
      status: approved ? 'approved' : undefined,
      history: latest.toReversed(),
      earlier_steps_left_out: leftOut || undefined,
      next: nextStep(session, missing),
    }));
  }

  private showCommand(session: Session, match: Match): object {
    const draft = this.writer.write(match.route, session);
    const { command, missing } = draft;
    session.shown = command;
    const wanted = missing.map((name) => this.writer.describeSlot(name));
    return { command, justification: justify(match, draft), missing, next: nextStep(session, wanted) };
  }

  private showWhatElse(session: Session, matches: Match[]): object {
    const level = LEVELS.find((each) => !session.chosen[each]) ?? 'command';
    const alternatives = optionsAt(level, session, matches)
      .slice(0, RUNNERS_UP)
      .map(({ route }) => (level === 'command' ? this.writer.write(route, session).command : route[level]));
    return {
      alternatives,
      next: `Call ${STEP_TOOLS[level]} for the next best ${level}${level === 'command' ? ', or pass on what should change' : ''}.`,
    };
  }
}

function noMatch({ id }: Session, matches: Match[]): object {
  return {
    session_id: id,
    alternatives: [...new Set(matches.map(({ route }) => route.workflow))].slice(0, OFFERED_WITHOUT_MATCH),
    next: 'Nothing in the catalogue matches the question. Start again in other words, or pass one of these workflows to get_toolchain.',
  };
}
