import type { Notice } from '@devtools/contracts/fetch';
import { startDeadline } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { HttpClient, type HttpStream, type ResponseHead, statusError } from '@devtools/platform/http';
import { SETTINGS } from '@devtools/platform/runtime';
import { type Loaded, UNCHANGED } from '@devtools/platform/state';
import { MEGABYTE } from '@devtools/platform/units';
import type { LongText } from '@devtools/text/paging';
import { Inject, Injectable } from '@nestjs/common';
import { type Body, readBody } from './body.ts';
import { freshnessMs } from './cache-control.ts';
import { decode, decodingNotices } from './decode.ts';
import type { ConvertedPage } from './html.worker.ts';
import { SitePolicy } from './site-policy.ts';
import { TextWorkers } from './text-workers.ts';

/** What is cached for a URL. */
export interface LoadedPage {
  url: string;
  contentType: string;
  title?: string;
  /** Absent for a document, which is another service's to read. */
  content?: LongText;
  notices: Notice[];
}

interface PageRequest {
  url: URL;
  raw: boolean;
  etag: string | undefined;
}

/** Redirects written in a page, each of which may lead through the usual ten of the other kind. */
const MAX_MOVES = 2;
const ACCEPT_PAGE = 'text/markdown, text/html;q=0.9, */*;q=0.8';
const ACCEPT_RAW = 'text/html, */*;q=0.8';

/** Downloads a URL and turns it into text, under one deadline. */
@Injectable()
export class PageLoader {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly http: HttpClient,
    private readonly policy: SitePolicy,
    private readonly workers: TextWorkers,
  ) {}

  async load(request: PageRequest, parent: AbortSignal): Promise<Loaded<LoadedPage> | typeof UNCHANGED> {
    const { FETCH_TIMEOUT, FETCH_CACHE_SECONDS } = this.settings;
    const { signal, release } = startDeadline(FETCH_TIMEOUT, 'The fetch', parent);
    let stage = '';
    let freshMs = FETCH_CACHE_SECONDS * 1000;
    try {
      for (let hop = request, moves = 0; ; moves++) {
        stage = `Downloading from ${hop.url.host}`;
        const response = await this.open(hop, signal);
        if (!response.ok) {
          response.body.on('error', () => {}).destroy();
          if (response.status === 304 && hop.etag) return UNCHANGED;
          throw refusalOf(response);
        }
        const body = await readBody(response);
        freshMs = freshnessMs(response.headers, freshMs);

        stage = 'Converting the page';
        const { movedTo, ...text } = await this.toText(body, response.url, hop.raw, signal);
        if (movedTo && moves < MAX_MOVES) {
          hop = { ...hop, url: new URL(movedTo), etag: undefined };
          continue;
        }
        // A tag belongs to one URL, and a redirect may lead elsewhere next time.
        const validator = response.url.href === request.url.href ? response.headers.etag : undefined;
        return { value: { url: response.url.href, contentType: body.mediaType, ...text }, validator, freshMs };
      }
    } catch (cause) {
      if (!signal.aborted || parent.aborted) throw cause;
      const message = `${stage} did not finish within the ${FETCH_TIMEOUT / 1000} s that a fetch may take.`;
      throw new DevtoolsError('deadline_exceeded', message, { cause });
    } finally {
      release();
    }
  }

  private open({ url, raw, etag }: PageRequest, signal: AbortSignal): Promise<HttpStream> {
    return this.http.stream(url, {
      upstream: 'web',
      headers: (hop) => ({
        accept: raw ? ACCEPT_RAW : ACCEPT_PAGE,
        'if-none-match': hop.href === url.href ? etag : undefined,
      }),
      signal,
      timeoutMs: this.settings.FETCH_TIMEOUT,
      maxBytes: this.settings.FETCH_MAX_SIZE_MB * MEGABYTE,
      beforeHop: (hop) => this.policy.check(hop, signal),
    });
  }

  private async toText(
    { kind, bytes, charset }: Body,
    url: URL,
    raw: boolean,
    signal: AbortSignal,
  ): Promise<Partial<ConvertedPage> & Pick<LoadedPage, 'notices'>> {
    if (kind === 'document') return { notices: [] };
    if (kind === 'html' && !raw) return this.workers.convert({ bytes, charset, url: url.href }, signal);
    const text = decode(bytes, charset, kind === 'html');
    return { content: { text, plain: kind !== 'markdown' }, notices: decodingNotices(text) };
  }
}

function refusalOf(response: ResponseHead): DevtoolsError {
  const error = statusError(response);
  if (error.code !== 'permission_denied') return error;
  const reason =
    response.status === 401
      ? 'The page needs a sign-in'
      : 'The page needs a sign-in, or the site refuses automated clients';
  return new DevtoolsError(error.code, `${error.message} ${reason}; look for the same content elsewhere.`);
}
