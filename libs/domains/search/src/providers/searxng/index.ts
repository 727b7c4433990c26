import { Period, SafeSearch, type SearchRequest, SearchType } from '@devtools/contracts/search';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { type HttpResponse, retryAfterMs, statusError } from '@devtools/platform/http';
import { basicAuthorization } from '@devtools/platform/http/basic-authorization';
import type { Channel, Channels } from '../../channel.ts';
import { collect, type ResultPage } from '../collect.ts';
import { type Answer, type Provider, quoteCommands } from '../provider.ts';
import { isWebAddress } from '../results.ts';
import { searchReply } from './replies.ts';

const CATEGORIES = new Map([
  [SearchType.WEB, 'general'],
  [SearchType.IMAGE, 'images'],
  [SearchType.NEWS, 'news'],
  [SearchType.VIDEO, 'videos'],
]);
const SAFE_SEARCH = {
  [SafeSearch.UNSPECIFIED]: '1',
  [SafeSearch.OFF]: '0',
  [SafeSearch.MODERATE]: '1',
  [SafeSearch.STRICT]: '2',
};
const COMMAND_START = /^[!:<?]./;
/** SearXNG does not say whether there is more, but a page this short is the last. */
const SHORTEST_FULL_PAGE = 5;
const ENGINES_NAMED = 5;

export class Searxng implements Provider {
  readonly name = 'searxng';
  readonly types = [...CATEGORIES.keys()];
  private readonly channel: Channel;

  constructor(baseUrl: string, settings: Settings, channels: Channels) {
    const { SEARXNG_USERNAME: user, SEARXNG_PASSWORD: password = '' } = settings;
    const authorization = user && basicAuthorization(user, password);
    this.channel = channels.open({
      provider: this.name,
      baseUrl,
      headers: { accept: 'application/json', authorization },
      perSecond: settings.SEARXNG_REQUESTS_PER_SECOND,
      mayStoreResults: true,
    });
  }

  async search(request: SearchRequest, signal: AbortSignal): Promise<Answer> {
    const { query, type, count, offset, firstPage, freshness, language, safeSearch } = request;
    const parameters = new URLSearchParams({
      q: quoteCommands(query, COMMAND_START),
      format: 'json',
      categories: CATEGORIES.get(type) ?? 'general',
      safesearch: SAFE_SEARCH[safeSearch],
    });
    if (language) parameters.set('language', language);
    if (freshness.case === 'period') parameters.set('time_range', Period[freshness.value].toLowerCase());

    const answer = await collect(firstPage || 1, { skip: offset * count, count }, (page) => {
      const target = `/search?${parameters.toString()}&pageno=${page}`;
      return this.channel.cached(target, signal, (loadSignal) => this.readPage(target, page, loadSignal));
    });
    if (freshness.case === 'period' && answer.results.length === 0) {
      answer.caveats?.push('SearXNG skips the engines that cannot filter by time; try without that filter.');
    }
    return { ...answer, unappliedFilters: freshness.case === 'dates' ? ['freshness'] : [] };
  }

  /** A search for nothing reaches no engine, but shows whether the address, the password and JSON work. */
  async check(signal: AbortSignal): Promise<void> {
    const response = await this.channel.send('/search?format=json', signal);
    if (!response.ok && response.status !== 400) throw await this.explain(response);
  }

  private async readPage(target: string, page: number, signal: AbortSignal): Promise<ResultPage<number>> {
    const response = await this.channel.send(target, signal);
    if (!response.ok) throw await this.explain(response);
    const { results, unresponsive_engines: down } = response.json(searchReply);
    // With every engine down, SearXNG still answers 200.
    if (results.length === 0 && down.length > 0) {
      const engines = down.slice(0, ENGINES_NAMED).join('; ');
      throw new DevtoolsError('unavailable', `SearXNG has no results because its engines failed (${engines}).`);
    }
    return {
      results: results.filter(({ url }) => isWebAddress(url)),
      next: results.length >= SHORTEST_FULL_PAGE ? page + 1 : undefined,
    };
  }

  private async explain(response: HttpResponse): Promise<DevtoolsError> {
    switch (response.status) {
      case 400:
        return new DevtoolsError('invalid_argument', `SearXNG refused the search: ${response.text().slice(0, 200)}`);
      case 401:
        return new DevtoolsError(
          'failed_precondition',
          'SearXNG refused the sign-in. The operator should check SEARXNG_USERNAME and SEARXNG_PASSWORD.',
        );
      case 403:
        return new DevtoolsError(
          'failed_precondition',
          'SearXNG answered 403. The operator should add json to search.formats in its settings.yml.',
        );
      case 429:
        return this.channel.backOff(
          "SearXNG's limiter blocked the search.",
          retryAfterMs(response.headers) || undefined,
        );
      default:
        if (response.status >= 500) return statusError(response);
        return new DevtoolsError(
          'failed_precondition',
          `SearXNG answered ${response.status}. The operator should check SEARXNG_BASE_URL.`,
        );
    }
  }
}
