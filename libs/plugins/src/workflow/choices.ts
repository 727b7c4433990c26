import { DevtoolsError } from '@devtools/plugin-sdk';
import { type Level, LEVELS, type Route } from './catalog.ts';
import type { Match } from './ranking.ts';
import type { Session } from './sessions.ts';

const NAMES_SHOWN = 40;

/** Sets the session's choices down to `level`, and clears those below it. No level clears them all. */
export function choose(session: Session, route: Route, level: Level | undefined): void {
  const levels = level ? LEVELS.slice(0, LEVELS.indexOf(level) + 1) : [];
  session.chosen = Object.fromEntries(levels.map((each) => [each, route[each]]));
  session.shown = undefined;
  session.approved = false;
}

export function above(level: Level): Level | undefined {
  return LEVELS[LEVELS.indexOf(level) - 1];
}

/** Steps back to just before that choice was made. A command stays, since the next response may yet mend it. */
export function reject(session: Session, route: Route, level: Level): void {
  forgive(session, route, level);
  session.rejected.push(keyOf(route, level));
  if (level !== 'command') choose(session, route, above(level));
}

export function forgive(session: Session, route: Route, level: Level): void {
  session.rejected = session.rejected.filter((key) => key !== keyOf(route, level));
}

/** Takes the caller's word for one level, keeping the choices above it if they lead there. */
export function select(session: Session, matches: Match[], level: Level, name: string): void {
  const named = matches.filter(({ route }) => spelling(route[level]) === spelling(name));
  const match = named.find(({ route }) => follows(route, session, level)) ?? named[0];
  if (!match) {
    const names = [...new Set(matches.map(({ route }) => route[level]))].slice(0, NAMES_SHOWN);
    throw new DevtoolsError('not_found', `There is no ${level} "${name}". Choose from: ${names.join(', ')}.`);
  }
  forgive(session, match.route, level);
  choose(session, match.route, level);
}

/** The best route through each option at `level`, under the choices above it. What was turned down comes last. */
export function optionsAt(level: Level, session: Session, matches: Match[]): Match[] {
  function rejectedAt({ route }: Match): number {
    return Math.max(...LEVELS.map((each) => session.rejected.indexOf(keyOf(route, each))));
  }
  const options = new Map<string, Match>();
  const reachable = matches.filter(({ route }) => follows(route, session, level));
  for (const match of reachable.sort((a, b) => rejectedAt(a) - rejectedAt(b)))
    if (!options.has(keyOf(match.route, level))) options.set(keyOf(match.route, level), match);
  return [...options.values()];
}

/** Undefined before a command is chosen, or if the catalogue no longer has it. */
export function chosenMatch({ chosen }: Session, matches: Match[]): Match | undefined {
  return matches.find(({ route }) => LEVELS.every((level) => route[level] === chosen[level]));
}

function follows(route: Route, { chosen }: Session, level: Level): boolean {
  return LEVELS.slice(0, LEVELS.indexOf(level)).every((each) => !chosen[each] || chosen[each] === route[each]);
}

function keyOf(route: Route, level: Level): string {
  return level === 'command' ? `command ${route.tool} ${route.command}` : `${level} ${route[level]}`;
}

function spelling(name: string): string {
  return name
    .toLowerCase()
    .replaceAll('&', 'and')
    .replace(/[\s_-]+/g, '');
}
