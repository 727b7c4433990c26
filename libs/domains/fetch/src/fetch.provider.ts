import type { MessageInitShape } from '@bufbuild/protobuf';
import {
  type DiagnoseRequest,
  type DiagnoseResponseSchema,
  type FetchRequest,
  type FetchResponseSchema,
  type FetchService,
  Notice,
} from '@devtools/contracts/fetch';
import type { CallContext } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError, messageOf } from '@devtools/platform/errors';
import type { Implementation } from '@devtools/platform/rpc';
import { SETTINGS } from '@devtools/platform/runtime';
import { Cache } from '@devtools/platform/state';
import { Inject, Injectable } from '@nestjs/common';
import { type LoadedPage, PageLoader } from './page-loader.ts';
import { SitePolicy } from './site-policy.ts';
import { TextWorkers } from './text-workers.ts';

/** How long a page is kept once it is no longer fresh: to revalidate it, and to answer while its site is down. */
const KEPT_MS = 15 * 60_000;

@Injectable()
export class FetchProvider implements Implementation<typeof FetchService> {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly cache: Cache,
    private readonly loader: PageLoader,
    private readonly policy: SitePolicy,
    private readonly workers: TextWorkers,
  ) {}

  async fetch(
    { url: address, raw, selection }: FetchRequest,
    { signal }: CallContext,
  ): Promise<MessageInitShape<typeof FetchResponseSchema>> {
    const url = URL.parse(address);
    if (!url) throw new DevtoolsError('invalid_argument', 'That is not a URL. Give one like https://example.com/page.');
    url.hash = '';

    const { value, stale } = await this.cache.get<LoadedPage>({
      name: 'page',
      key: [url.href, raw, this.policy.fingerprint],
      freshMs: this.settings.FETCH_CACHE_SECONDS * 1000,
      staleMs: KEPT_MS,
      // Later pages must come from the copy that the first came from, or they would not join.
      acceptExpired: Boolean(selection?.startIndex),
      signal,
      load: (loadSignal, previous) => this.loader.load({ url, raw, etag: previous?.validator }, loadSignal),
    });

    const { content, notices, ...facts } = value;
    return {
      ...facts,
      isDocument: !content,
      page: content && (await this.workers.selectPage(content, selection, signal)),
      notices: stale ? [...notices, Notice.STALE] : notices,
    };
  }

  async diagnose(
    _request: DiagnoseRequest,
    { signal }: CallContext,
  ): Promise<MessageInitShape<typeof DiagnoseResponseSchema>> {
    const remedy = await this.workers.convert({ bytes: Buffer.from('<p>Test</p>'), url: 'about:blank' }, signal).then(
      () => undefined,
      (error) => `Pages cannot be converted: ${messageOf(error)} Build or install the product again.`,
    );
    return { checks: [{ name: 'page conversion', ok: !remedy, remedy }] };
  }
}
