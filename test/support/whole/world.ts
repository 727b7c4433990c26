import { setTimeout as sleep } from 'node:timers/promises';
import { type RecordedRequest, type Reply, startUpstream } from '@devtools/testing';
import { docx, paragraph, workbook } from '../documents/office.ts';
import { heading, lines, pdf, PROSE } from '../documents/pdf.ts';
import { packument } from '../registry-documents.ts';
import { braveReply } from '../search-providers.ts';

export const SECRET = 'secret-of-the-operator';
export const DOMAINS = ['registry', 'search', 'fetch', 'memory', 'documents'];

export type Area = 'npm' | 'brave' | 'pages' | 'files';
export type Mood = 'well' | 'slow' | 'wrong' | 'huge';

export function times<T>(count: number, make: (index: number) => T) {
  return Array.from({ length: count }, (_, index) => make(index));
}

function section(mark: string, index: number) {
  const code = `<pre><code class="language-ts">const step${index} = await run(${index});</code></pre>`;
  return `<h2>Step ${index}</h2>${PROSE.map((line) => `<p>${line} See <a href="/${index}">${mark}</a>.</p>`).join('')}${code}`;
}

function rows(mark: string, count: number) {
  return [['id', 'name', 'price'], ...times(count, (row) => [row, `${mark} ${row}`, row * 1.25])];
}

/** Each holds its `mark`, so that no two are the same to a cache, and is `size` times the usual length. */
const FILES: Record<string, (mark: string, size: number) => string | Uint8Array> = {
  html: (mark, size) =>
    `<title>${mark}</title><nav><a href="/">Home</a></nav><main>${times(20 * size, (index) => section(mark, index)).join('')}</main>`,
  pdf: (mark, size) => pdf(times(5 * size, (page) => heading(80, `${mark} ${page}`) + lines(72, 140, PROSE))),
  docx: (mark, size) =>
    docx(times(100 * size, (index) => paragraph(`${mark} ${index}: ${PROSE[index % PROSE.length]}`)).join('')),
  xlsx: (mark, size) => workbook({ Prices: rows(mark, 500 * size) }),
  csv: (mark, size) => rows(mark, 500 * size).join('\n'),
  md: (mark, size) => times(20 * size, (index) => `## ${mark} ${index}\n\n${PROSE.join('\n\n')}`).join('\n\n'),
};
const PACKAGE = JSON.stringify(packument(times(100, (minor) => `1.${minor}.0`)));
const READING = {
  main: { temp: 4, feels_like: 2, humidity: 70 },
  weather: [{ description: 'rain' }],
  wind: { speed: 3 },
  dt: 0,
};

/** `/files/MARK.pdf?size=10` and the like. */
function file({ pathname, searchParams }: URL): Reply | undefined {
  const [, mark = '', type = ''] = /([\w-]+)\.(\w+)$/.exec(pathname) ?? [];
  const body = FILES[type]?.(mark, Number(searchParams.get('size') ?? 1) || 1);
  return body === undefined ? undefined : { body, headers: type === 'html' ? { 'content-type': 'text/html' } : {} };
}

const AREAS: Record<string, (request: RecordedRequest) => Reply | undefined> = {
  npm: () => ({ body: PACKAGE, headers: { 'content-type': 'application/json' } }),
  brave: braveReply,
  pages: ({ url }) => file(url),
  files: ({ url }) => file(url),
  ui: ({ url }) => {
    if (url.pathname.endsWith('index.json'))
      return { json: times(60, (index) => ({ name: `part-${index}`, meta: { links: { base: {} } } })) };
    return { body: '---\ndescription: A part.\n---\n\n## Usage\n\n```tsx\n<Part />\n```\n' };
  },
  weather: () => ({
    json: {
      ...READING,
      name: 'Oslo',
      sys: { country: 'NO' },
      city: { name: 'Oslo', country: 'NO', timezone: 0 },
      list: times(40, (step) => ({ ...READING, dt: step * 10_800 })),
    },
  }),
  maxkb: ({ method }) => {
    if (method === 'GET') return { json: { code: 200, data: 'chat' } };
    return {
      headers: { 'content-type': 'text/event-stream' },
      body: 'data: {"content":"An answer.","is_end":true}\n\n',
    };
  },
};

/** One stand-in for everything outside, whose areas can each be made to misbehave. */
export async function startWorld() {
  const moods = new Map<string, Mood>();
  const megabyte = Buffer.alloc(2 ** 20, 'a');
  const upstream = await startUpstream(async (request, response) => {
    upstream.requests.length = 0;
    const area = request.url.pathname.split('/')[1]!;
    const mood = moods.get(area);
    if (mood === 'slow') await sleep(120_000, undefined, { ref: false });
    if (mood === 'wrong')
      return { status: request.url.href.length % 2 ? 500 : 200, body: Buffer.of(0, 159, 146, 150, 123) };
    if (mood !== 'huge') return AREAS[area]?.(request);
    // Without end, for as long as anyone reads.
    response.on('drain', () => response.write(megabyte)).write(megabyte);
    return 'handled';
  });
  const { url } = upstream;
  const env = {
    NPM_CONFIG_REGISTRY: `${url}/npm/`,
    SHADCN_BASE_URL: `${url}/ui`,
    BRAVE_BASE_URL: `${url}/brave`,
    BRAVE_API_KEY: SECRET,
    BRAVE_REQUESTS_PER_SECOND: '10000',
    OPENWEATHER_BASE_URL: `${url}/weather`,
    OPENWEATHER_API_KEY: SECRET,
    MAXKB_HOST: `${url}/maxkb`,
    MAXKB_APPLICATION_ID: 'application',
    MAXKB_AUTHORIZATION: SECRET,
    EGRESS_ALLOW_PRIVATE: '127.0.0.1',
  };
  return { url, env, moods, stop: () => upstream.stop() };
}

export type World = Awaited<ReturnType<typeof startWorld>>;
