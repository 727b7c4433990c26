import type { MessageInitShape } from '@bufbuild/protobuf';
import type { CheckSchema } from '@devtools/contracts/common';
import { type SearchRequest, SearchType } from '@devtools/contracts/search';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError, messageOf } from '@devtools/platform/errors';
import { SETTINGS } from '@devtools/platform/runtime';
import { Inject, Injectable } from '@nestjs/common';
import { Channels } from './channel.ts';
import { Brave } from './providers/brave/index.ts';
import { DuckDuckGo } from './providers/duckduckgo/index.ts';
import type { Provider, ProviderName } from './providers/provider.ts';
import { Searxng } from './providers/searxng/index.ts';

const TURNED_ON_BY: Partial<Record<string, string>> = { brave: 'BRAVE_API_KEY', searxng: 'SEARXNG_BASE_URL' };

/** Which providers there are, and in what order a search is put to them. */
@Injectable()
export class Roster {
  /** Those that a call may name. */
  private readonly available: Provider[];
  /** Those that are asked when a call names none. */
  private readonly defaults: Provider[];
  /** Listed in SEARCH_PROVIDERS, but lacking their settings. */
  private readonly unconfigured: ProviderName[];

  constructor(@Inject(SETTINGS) settings: Settings, channels: Channels) {
    const { BRAVE_API_KEY, SEARXNG_BASE_URL, SEARCH_PROVIDERS } = settings;
    const configured: Provider[] = [];
    if (BRAVE_API_KEY) configured.push(new Brave(BRAVE_API_KEY, settings, channels));
    if (SEARXNG_BASE_URL) configured.push(new Searxng(SEARXNG_BASE_URL, settings, channels));
    const all = [...configured, new DuckDuckGo(settings, channels)];

    const listed = SEARCH_PROVIDERS && [...new Set(SEARCH_PROVIDERS)];
    this.available = listed?.flatMap((name) => all.filter((provider) => provider.name === name)) ?? all;
    // An organisation that chose its providers does not expect its queries to reach another.
    this.defaults = listed || configured.length === 0 ? this.available : configured;
    this.unconfigured = listed?.filter((name) => !all.some((provider) => provider.name === name)) ?? [];
  }

  /** Never empty: throws to say why nobody can be asked. */
  candidatesFor({ provider: named, type, excludedProviders }: SearchRequest): Provider[] {
    const chosen = named ? this.available.filter(({ name }) => name === named) : this.defaults;
    if (chosen.length === 0) {
      const subject = named ? `The provider ${named} is not` : 'No provider is';
      throw new DevtoolsError(
        'failed_precondition',
        `${subject} configured here. Available: ${namesOf(this.available)}.`,
      );
    }

    function serves(provider: Provider): boolean {
      return provider.types.includes(type) && !excludedProviders.includes(provider.name);
    }
    const candidates = chosen.filter(serves);
    if (candidates.length > 0) return candidates;

    const able = this.available.filter(serves);
    const needs = type === SearchType.LOCAL ? TURNED_ON_BY.brave : Object.values(TURNED_ON_BY).join(' or ');
    const remedy = able.length > 0 ? `Try provider: ${namesOf(able)}.` : `The operator can offer it with ${needs}.`;
    const isDisabled = chosen.some(({ types }) => types.includes(type));
    const problem = `${isDisabled ? 'The operator has disabled' : 'There is no'} ${SearchType[type].toLowerCase()} search on ${namesOf(chosen)}.`;
    throw new DevtoolsError('failed_precondition', isDisabled && able.length === 0 ? problem : `${problem} ${remedy}`);
  }

  async check(signal: AbortSignal): Promise<MessageInitShape<typeof CheckSchema>[]> {
    const checks = this.defaults.map(async (provider) => {
      const remedy = await provider.check(signal).then(() => undefined, messageOf);
      return { name: provider.name, ok: !remedy, remedy };
    });
    const missing = this.unconfigured.map((name) => ({
      name,
      ok: false,
      remedy: `Set ${TURNED_ON_BY[name]}, or take ${name} out of SEARCH_PROVIDERS.`,
    }));
    return [...(await Promise.all(checks)), ...missing];
  }
}

function namesOf(providers: Provider[]): string {
  return providers.map(({ name }) => name).join(', ') || 'none';
}
