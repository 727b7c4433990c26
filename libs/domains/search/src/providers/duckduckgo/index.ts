import { Period, SafeSearch, type SearchRequest, SearchType } from '@devtools/contracts/search';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import type { Channel, Channels } from '../../channel.ts';
import { collect, type ResultPage } from '../collect.ts';
import { type Answer, pagesToSkip, type Provider, quoteCommands } from '../provider.ts';
import { type Form, readResultPage } from './page.ts';

const SAFE_SEARCH = { [SafeSearch.OFF]: '-2', [SafeSearch.MODERATE]: '-1', [SafeSearch.STRICT]: '1' };
const COMMAND_START = /^[!\\]\w/;
const BLOCK_STATUSES = new Set([202, 403, 418, 429]);

/** Reads the HTML page that DuckDuckGo serves to browsers without scripts. It has no API for web results. */
export class DuckDuckGo implements Provider {
  readonly name = 'duckduckgo';
  readonly types = [SearchType.WEB];
  private readonly channel: Channel;

  constructor(settings: Settings, channels: Channels) {
    this.channel = channels.open({
      provider: this.name,
      baseUrl: settings.DUCKDUCKGO_BASE_URL,
      headers: { accept: 'text/html' },
      perSecond: settings.DUCKDUCKGO_REQUESTS_PER_SECOND,
      mayStoreResults: true,
    });
  }

  async search(request: SearchRequest, signal: AbortSignal): Promise<Answer> {
    const { query, count, freshness, language, safeSearch } = request;
    const first = new URLSearchParams({ q: quoteCommands(query, COMMAND_START), kl: 'wt-wt' });
    if (freshness.case === 'period') first.set('df', Period[freshness.value].charAt(0).toLowerCase());
    if (safeSearch) first.set('kp', SAFE_SEARCH[safeSearch]);

    const answer = await collect('', { skip: pagesToSkip(request) * count, count }, (next) => {
      // The Next form does not repeat every filter.
      const form = new URLSearchParams(Object.fromEntries([...first, ...new URLSearchParams(next)]));
      return this.channel.cached(form.toString(), signal, (loadSignal) => this.readPage(form, loadSignal));
    });
    const unappliedFilters: Answer['unappliedFilters'] = [];
    if (freshness.case === 'dates') unappliedFilters.push('freshness');
    if (language) unappliedFilters.push('language');
    return { ...answer, unappliedFilters };
  }

  check(): Promise<void> {
    return this.channel.requireNoBackoff();
  }

  private async readPage(form: URLSearchParams, signal: AbortSignal): Promise<ResultPage<Form>> {
    const response = await this.channel.send('/html/', signal, form);
    const page = BLOCK_STATUSES.has(response.status) ? 'challenge' : readResultPage(response.requireOk().text());
    if (page === 'challenge') {
      throw await this.channel.backOff(
        'DuckDuckGo blocked the search with a bot check. For steady use, the operator can set BRAVE_API_KEY or SEARXNG_BASE_URL.',
      );
    }
    if (page === 'unknown')
      throw new DevtoolsError('unavailable', 'DuckDuckGo sent a page that is not a list of results.');
    return page;
  }
}
