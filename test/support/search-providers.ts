import { type RecordedRequest, type Reply, startUpstream } from '@devtools/testing';

export const BOT_CHECK = '<form id="challenge-form" action="/anomaly.js"></form>';

function ranks(from: number, count: number) {
  return Array.from({ length: count }, (_, index) => from + index);
}

export function braveReply({ url }: RecordedRequest): Reply {
  const count = Number(url.searchParams.get('count') ?? 20);
  const results = ranks(Number(url.searchParams.get('offset')) * count, count).map((rank) => ({
    title: `Brave ${rank}`,
    url: `https://brave.test/${rank}`,
    description: 'It&#x27;s <strong>good</strong> for Vec&lt;T&gt;',
    ...(url.pathname.includes('images') && {
      properties: { url: `https://brave.test/${rank}.png`, width: 4, height: 3 },
    }),
    ...(url.pathname.includes('videos') && { video: { duration: '03:00', views: 7, creator: null } }),
  }));
  return { json: url.pathname.endsWith('/web/search') ? { type: 'search', web: { results } } : { results } };
}

function searxngReply({ url }: RecordedRequest): Reply {
  const page = Number(url.searchParams.get('pageno'));
  const results = ranks((page - 1) * 8, 8).map((rank) => ({
    title: `SearXNG ${rank}`,
    url: `https://searxng.test/${rank}`,
  }));
  return { json: { results, unresponsive_engines: [] } };
}

function duckDuckGoReply({ body }: RecordedRequest): Reply {
  const form = new URLSearchParams(body.toString());
  const start = form.get('vqd') === 'token' ? Number(form.get('s')) : 0;
  const results = ranks(start, 10).map((rank) => {
    const href = `//duckduckgo.com/l/?uddg=${encodeURIComponent(`https://duck.test/${rank}?a=1&b=2`)}&amp;rut=x`;
    return `<div class="result web-result"><a class="result__a" href="${href}">Duck <b>${rank}</b></a>
      <a class="result__snippet">About ${form.get('q')}</a></div>`;
  });
  return {
    body: `<div id="links"><div class="result result--ad"><a class="result__a" href="https://shop.test/">Buy</a></div>
      ${results.join('')}<form><input type="submit" value="Next"><input type="hidden" name="s" value="${start + 10}">
      <input type="hidden" name="vqd" value="token"></form></div>`,
  };
}

/** Stand-ins for all three providers, and the settings that point at them. */
export async function startProviders() {
  const replies = [braveReply, searxngReply, duckDuckGoReply];
  const all = await Promise.all(replies.map((reply) => startUpstream(reply)));
  const [brave, searxng, duckduckgo] = [all[0]!, all[1]!, all[2]!];
  return {
    brave,
    searxng,
    duckduckgo,
    env: {
      BRAVE_API_KEY: 'brave-test-key',
      BRAVE_BASE_URL: brave.url,
      BRAVE_REQUESTS_PER_SECOND: '1000',
      SEARXNG_BASE_URL: `${searxng.url}/prefix/`,
      DUCKDUCKGO_BASE_URL: duckduckgo.url,
      DUCKDUCKGO_REQUESTS_PER_SECOND: '1000',
    },
    reset() {
      for (const [index, upstream] of all.entries()) Object.assign(upstream, { handle: replies[index], requests: [] });
    },
    stop: () => Promise.all(all.map((upstream) => upstream.stop())),
  };
}

export type Providers = Awaited<ReturnType<typeof startProviders>>;

/** Answers one request a second, as Brave's smallest plan does, and counts those that it turned away. */
export function onePerSecond() {
  let last = 0;
  const limiter = {
    refused: 0,
    handle: (request: RecordedRequest): Reply => {
      const headers = {
        'x-ratelimit-limit': '1, 2000',
        'x-ratelimit-remaining': '0, 1000',
        'x-ratelimit-reset': '1, 9999',
      };
      if (Date.now() - last < 900) {
        limiter.refused++;
        return { status: 429, headers, json: { error: { code: 'RATE_LIMITED' } } };
      }
      last = Date.now();
      return { ...braveReply(request), headers };
    },
  };
  return limiter;
}
