// Needs CORPUS_DIR. BENCH_PAGES limits how many of its pages are used.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connectOverStdio, startPlatform, startUpstream, type TestClient } from '@devtools/testing';
import { htmlToMarkdown } from '@devtools/text/html-to-markdown';
import { labelledPages } from '../support/web-corpus.ts';
import { cpuSeconds, median, medianMs, printTable, printTarget, timeMs } from './measure.ts';
import { readabilityMarkdown } from './readability.mjs';

const WARM_UP_PAGES = 20;
const HARD_PAGE_BYTES = 5 * 2 ** 20;
/** What each hard page starts with, and what it then repeats. */
const HARD_PAGES = {
  prose: ['', '<p>An ordinary sentence with <b>bold</b> and a <a href="/x">link</a> in it.</p>'],
  'nested divs': ['', '<div>x'],
  'nested lists': ['', '<ul><li>x'],
  'nested tables': ['', '<table><tr><td>x'],
  'one table': ['<table>', '<tr><td>1<td>2'],
  headings: ['', '<h2>x</h2>'],
  links: ['', '<a href="/x">y</a>'],
  'text to escape': ['', '*_['],
};

type Page = { html: string; url: string };

function cpuMs(work: () => unknown) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function compareConversion(pages: Page[]) {
  const converters = {
    'mcp-devtools': ({ html, url }: Page) => htmlToMarkdown(html, { url }).text,
    'Readability, linkedom, turndown': ({ html }: Page) => readabilityMarkdown(html),
  };
  const rows = Object.entries(converters).map(([converter, convert]) => {
    pages.slice(0, WARM_UP_PAGES).map(convert);
    return { converter, 'CPU ms': cpuMs(() => pages.map(convert)) / pages.length };
  });
  printTable(`Converting a page, mean of ${pages.length}`, rows);
  const ratio = rows[1]!['CPU ms'] / rows[0]!['CPU ms'];
  printTarget('10x less CPU than Readability', `${ratio.toFixed(1)}x`, ratio >= 10);
}

async function fetchOrThrow(client: TestClient, url: string) {
  const { isError, text } = await client.call('fetch_url', { url });
  if (isError) throw new Error(`${url}: ${text}`);
}

async function compareCalls(clients: Record<string, TestClient>, urls: string[]) {
  const rows = [];
  for (const [server, client] of Object.entries(clients)) {
    for (const url of urls.slice(0, WARM_UP_PAGES)) await fetchOrThrow(client, `${url}?warm-up`);
    const times: number[] = [];
    for (const url of urls) times.push(await timeMs(() => fetchOrThrow(client, url)));
    const again = await medianMs(WARM_UP_PAGES, (run) => fetchOrThrow(client, urls[run % urls.length]!));
    const mean = times.reduce((sum, ms) => sum + ms) / times.length;
    rows.push({ server, 'mean ms': mean, 'median ms': median(times), 'same page again, ms': again });
  }
  printTable(`fetch_url through MCP on stdio, from a site on loopback, ${urls.length} pages`, rows);
  const ratio = rows[1]!['mean ms'] / rows[0]!['mean ms'];
  printTarget('the whole call 5x faster than with Readability', `${ratio.toFixed(1)}x`, ratio >= 5);
}

async function measureHardPages(client: TestClient, origin: string) {
  const rows = [];
  for (const page of Object.keys(HARD_PAGES)) {
    const cpuBefore = cpuSeconds(client.pid!);
    const fetching = timeMs(() => fetchOrThrow(client, `${origin}/${page}`));
    const waits = [];
    do waits.push(await timeMs(() => client.call('think', { thought: 'Still there?' })));
    while (!(await Promise.race([fetching, sleep(25)])));
    const cpu = cpuSeconds(client.pid!) - cpuBefore;
    rows.push({ page, 'CPU s': cpu, ms: await fetching, 'slowest other call, ms': Math.max(...waits) });
  }
  printTable('Pages of 5 MB, with the CPU time of the whole server', rows);
  const worst = Math.max(...rows.map((row) => row['CPU s']));
  printTarget('any 5 MB page within 1 s of CPU', `${worst.toFixed(2)} s`, worst <= 1);
}

export async function run() {
  const pages = labelledPages().slice(0, Number(process.env.BENCH_PAGES ?? Infinity));
  compareConversion(pages);

  const bodies = new Map(pages.map(({ id, html }) => [id, Buffer.from(html)]));
  for (const [name, [start, unit]] of Object.entries(HARD_PAGES)) {
    bodies.set(name, Buffer.from(start + unit!.repeat(HARD_PAGE_BYTES / unit!.length)));
  }
  const site = await startUpstream(({ url }) => ({
    headers: { 'content-type': 'text/html; charset=utf-8' },
    body: bodies.get(decodeURIComponent(url.pathname.slice(1))),
  }));
  const platform = await startPlatform({ shape: 'stdio', env: { EGRESS_ALLOW_PRIVATE: '127.0.0.1' } });
  const ours = await platform.connect();
  const peerEntry = join(import.meta.dirname, 'readability-server.mjs');
  const peer = await connectOverStdio(
    { command: process.execPath, args: [peerEntry], env: platform.env, cwd: platform.home },
    '1.x',
  );
  try {
    await compareCalls(
      { 'mcp-devtools': ours, Readability: peer },
      pages.map(({ id }) => `${site.url}/${id}`),
    );
    await measureHardPages(ours, site.url);
  } finally {
    await Promise.all([peer.close(), platform.stop(), site.stop()]);
  }
}
