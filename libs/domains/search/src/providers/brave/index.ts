import { Period, SafeSearch, type SearchRequest, SearchType } from '@devtools/contracts/search';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import type { Channels } from '../../channel.ts';
import { type Answer, pagesToSkip, type Provider } from '../provider.ts';
import { tidy } from '../results.ts';
import { BraveApi } from './api.ts';
import { descriptionsReply, placesReply, verticalReply, webReply } from './replies.ts';

const PERIODS = {
  [Period.UNSPECIFIED]: '',
  [Period.DAY]: 'pd',
  [Period.WEEK]: 'pw',
  [Period.MONTH]: 'pm',
  [Period.YEAR]: 'py',
};
const LIMITS = { words: 50, characters: 400, offset: 9, web: 20, vertical: 50, images: 200 };

export class Brave implements Provider {
  readonly name = 'brave';
  readonly types = [SearchType.WEB, SearchType.IMAGE, SearchType.NEWS, SearchType.VIDEO, SearchType.LOCAL];
  private readonly api: BraveApi;

  constructor(apiKey: string, settings: Settings, channels: Channels) {
    this.api = new BraveApi(apiKey, settings, channels);
  }

  async search(request: SearchRequest, signal: AbortSignal): Promise<Answer> {
    const { query, type } = request;
    if (query.length > LIMITS.characters || query.split(' ').length > LIMITS.words) {
      throw new DevtoolsError(
        'invalid_argument',
        `Brave takes at most ${LIMITS.words} words and ${LIMITS.characters} characters.`,
      );
    }
    if (type === SearchType.WEB) return this.web(request, signal);
    if (type === SearchType.IMAGE) return this.images(request, signal);
    if (type === SearchType.LOCAL) return this.places(request, signal);
    const path = type === SearchType.NEWS ? '/news/search' : '/videos/search';
    const reply = await this.api.get(path, pagedParameters(request, LIMITS.vertical), verticalReply, signal);
    return { results: reply.results.slice(0, request.count), alteredQuery: reply.query?.altered };
  }

  check(): Promise<void> {
    return this.api.check();
  }

  private async web(request: SearchRequest, signal: AbortSignal): Promise<Answer> {
    const parameters = pagedParameters(request, LIMITS.web);
    parameters.set('text_decorations', 'false');
    const reply = await this.api.get('/web/search', parameters, webReply, signal);
    return {
      results: reply.web?.results.slice(0, request.count) ?? [],
      alteredQuery: reply.query?.altered,
      caveats: request.count > LIMITS.web ? [`Brave's pages hold at most ${LIMITS.web} web results.`] : [],
    };
  }

  /** Images have no offset, so the earlier pages are asked for too. */
  private async images(request: SearchRequest, signal: AbortSignal): Promise<Answer> {
    const skip = pagesToSkip(request) * request.count;
    const end = skip + request.count;
    const parameters = commonParameters(request);
    parameters.set('count', String(Math.min(end, LIMITS.images)));
    if (request.safeSearch === SafeSearch.MODERATE) parameters.set('safesearch', 'strict');
    const reply = await this.api.get('/images/search', parameters, verticalReply, signal);
    return {
      results: reply.results.slice(skip, end),
      alteredQuery: reply.query?.altered,
      unappliedFilters: request.freshness.case ? ['freshness'] : [],
      caveats: end > LIMITS.images ? [`Brave gives only the first ${LIMITS.images} images.`] : [],
    };
  }

  /** A web search finds the places; two more requests add their details, which the answer can do without. */
  private async places(request: SearchRequest, signal: AbortSignal): Promise<Answer> {
    const parameters = commonParameters(request);
    parameters.set('result_filter', 'locations');
    const all = (await this.api.get('/web/search', parameters, webReply, signal)).locations?.results ?? [];
    if (all.length === 0) {
      const answer = await this.web(request, signal);
      return { ...answer, caveats: ['Brave found no places, so these are web results.', ...(answer.caveats ?? [])] };
    }

    const skip = pagesToSkip(request) * request.count;
    const found = all.slice(skip, skip + Math.min(request.count, LIMITS.web));
    if (found.length === 0) return { results: [] };
    const ids = new URLSearchParams(found.map(({ id }): [string, string] => ['ids', id]));
    const [details, descriptions] = await Promise.all([
      this.api.get('/local/pois', ids, placesReply, signal).catch(() => undefined),
      this.api.get('/local/descriptions', ids, descriptionsReply, signal).catch(() => undefined),
    ]);
    const results = found.map((place) => {
      const { id, ...result } = details?.results.find((detail) => detail.id === place.id) ?? place;
      const description = descriptions?.results.find((entry) => entry?.id === id)?.description;
      return tidy({ ...result, description: description || result.description });
    });
    return {
      results,
      unappliedFilters: request.freshness.case ? ['freshness'] : [],
      caveats: details ? [] : ['Brave did not give the details of these places.'],
    };
  }
}

function commonParameters({ query, language, safeSearch }: SearchRequest): URLSearchParams {
  const parameters = new URLSearchParams({ q: query });
  if (language) parameters.set('search_lang', languageCode(language));
  if (safeSearch) parameters.set('safesearch', SafeSearch[safeSearch].toLowerCase());
  return parameters;
}

/** Brave knows a language by its first part, but for the few that it splits or spells in its own way. */
function languageCode(tag: string): string {
  const lower = tag.toLowerCase();
  const [language = ''] = lower.split('-');
  if (language === 'zh') return /-(?:hant|tw|hk)/.test(lower) ? 'zh-hant' : 'zh-hans';
  if (language === 'pt') return lower === 'pt-pt' ? lower : 'pt-br';
  return language === 'ja' ? 'jp' : language;
}

function pagedParameters(request: SearchRequest, largestPage: number): URLSearchParams {
  const { count, freshness } = request;
  const offset = pagesToSkip(request);
  if (offset > LIMITS.offset)
    throw new DevtoolsError('invalid_argument', `Brave takes an offset of at most ${LIMITS.offset}.`);
  const parameters = commonParameters(request);
  parameters.set('count', String(Math.min(count, largestPage)));
  if (offset) parameters.set('offset', String(offset));
  if (freshness.case === 'period') parameters.set('freshness', PERIODS[freshness.value]);
  if (freshness.case === 'dates') parameters.set('freshness', `${freshness.value.from}to${freshness.value.to}`);
  return parameters;
}
