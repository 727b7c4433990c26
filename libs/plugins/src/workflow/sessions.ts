import { type Caller, DevtoolsError, type Store } from '@devtools/plugin-sdk';
import type { Level } from './catalog.ts';
import type { Values } from './template.ts';

const SESSION_DAYS = 7;
const DAY_SECONDS = 86_400;
/** Outlasts the sessions, so that an old id does not come to mean another question. */
const COUNT_SECONDS = 365 * DAY_SECONDS;
const MOST_STEPS = 100;

export interface Session {
  id: string;
  question: string;
  /** Names in the catalogue. A level is set only if those above it are. */
  chosen: Partial<Record<Level, string>>;
  /** The choices that the user turned down, oldest first. */
  rejected: string[];
  /** Values from feedback, which beat those in the question. */
  given: Values;
  /** The command as it was last shown, which is what an approval covers. */
  shown?: string;
  approved?: boolean;
  history: { at: string; step: string; input?: string; result?: string }[];
}

/** Each caller's sessions, in the store that every replica shares. */
export class Sessions {
  constructor(private readonly store: Store) {}

  async create(caller: Caller, question: string): Promise<Session> {
    const countKey = keyOf(caller, 'count');
    for (let count = ((await this.store.get<number>(countKey)) ?? 0) + 1; ; count++) {
      const session: Session = { id: `session_${count}`, question, chosen: {}, rejected: [], given: {}, history: [] };
      if (!(await this.store.add(keyOf(caller, session.id), session, SESSION_DAYS * DAY_SECONDS))) continue;
      await this.store.set(countKey, count, COUNT_SECONDS);
      return session;
    }
  }

  async read(caller: Caller, id: string): Promise<Session> {
    const number = /^(?:session[_ -]?)?(\d+)$/i.exec(id.trim())?.[1];
    const session = number && (await this.store.get<Session>(keyOf(caller, `session_${number}`)));
    if (session) return session;
    const advice = `Sessions last ${SESSION_DAYS} days from their last step; call initiate_session for a new one.`;
    throw new DevtoolsError('not_found', `You have no session "${id}". ${advice}`);
  }

  async record(caller: Caller, session: Session, event: Omit<Session['history'][number], 'at'>): Promise<void> {
    if (session.history.push({ at: new Date().toISOString(), ...event }) > MOST_STEPS)
      throw new DevtoolsError(
        'resource_exhausted',
        `A session has at most ${MOST_STEPS} steps; call initiate_session.`,
      );
    await this.store.set(keyOf(caller, session.id), session, SESSION_DAYS * DAY_SECONDS);
  }
}

function keyOf(caller: Caller, name: string): string {
  return `${name} ${caller.id}`;
}
