import type { Platform } from '@devtools/testing';
import { type Area, DOMAINS, type Mood, type World } from './world.ts';

export interface Disruption {
  name: string;
  /** The services whose tools may fail while it lasts. */
  harms: string[];
  begin(): unknown;
  end(): unknown;
}

const READER_OF: Record<Area, string> = { npm: 'registry', brave: 'search', pages: 'fetch', files: 'documents' };

/** Each service, Redis and PostgreSQL killed in turn, then each upstream slow, wrong and huge. */
export function disruptionsOf(platform: Platform, world: World): Disruption[] {
  const kills = DOMAINS.map((domain) => ({
    name: `${domain} killed`,
    harms: [domain],
    begin: () => platform.services.get(domain)!.stop('SIGKILL'),
    end: () => platform.startService(domain),
  }));
  const moods = Object.entries(READER_OF).flatMap(([area, domain]) =>
    (['slow', 'wrong', 'huge'] satisfies Mood[]).map((mood) => ({
      name: `${area} ${mood}`,
      harms: [domain],
      begin: () => world.moods.set(area, mood),
      end: () => world.moods.delete(area),
    })),
  );
  const { redis, postgres } = platform;
  return [
    ...kills,
    { name: 'Redis killed', harms: [], begin: () => redis!.stop(), end: () => redis!.start() },
    {
      name: 'PostgreSQL killed',
      harms: ['memory', 'documents'],
      begin: () => postgres!.crash(),
      end: () => postgres!.restart(),
    },
    ...moods,
  ];
}
