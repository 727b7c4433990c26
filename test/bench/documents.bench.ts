import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { corpusPath, type Platform, startPlatform, type TestClient } from '@devtools/testing';
import { LiteParse } from '@llamaindex/liteparse';
import { inline, writeIn } from '../support/documents/calls.ts';
import { workbook } from '../support/documents/office.ts';
import { heading, lines, pdf, PROSE, table } from '../support/documents/pdf.ts';
import { median, medianMs, printTable, printTarget, timeMs } from './measure.ts';

const ROUNDS = 5;

export async function run() {
  const platform = await startPlatform({ shape: 'stdio' });
  const client = await platform.connect();
  try {
    await againstBareParser(platform, client);
    await largeFiles(platform, client);
  } finally {
    await platform.stop();
  }
}

async function againstBareParser(platform: Platform, client: TestClient) {
  const files = readdirSync(corpusPath('documents/icdar2013')).flatMap((file) =>
    file.endsWith('.pdf') ? corpusPath('documents/icdar2013', file) : [],
  );
  const parser = new LiteParse({ ocrEnabled: false, outputFormat: 'markdown', keepHeadersFooters: true, quiet: true });
  const [bare, served] = [[] as number[], [] as number[]];
  let pages = 0;
  for (let round = 0; round <= ROUNDS; round++) {
    let [bareMs, servedMs] = [0, 0];
    pages = 0;
    for (const [index, original] of files.entries()) {
      // New bytes under a new name, so that no step of the call is spared.
      const file = writeIn(
        platform.home,
        `${round}-${index}.pdf`,
        Buffer.concat([readFileSync(original), Buffer.from(`\n%${round}`)]),
      );
      bareMs += await timeMs(async () => (pages += (await parser.parse(readFileSync(file))).totalPages));
      servedMs += await timeMs(() => inline(client, file));
    }
    bare.push(bareMs);
    served.push(servedMs);
  }
  const [bareMs, servedMs] = [median(bare.slice(1)), median(served.slice(1))];
  printTable(`${files.length} born-digital PDFs of ${pages} pages, full of tables, uncached`, [
    { Reader: 'liteparse alone', 'ms per page': bareMs / pages, 'First round': bare[0]! / pages },
    { Reader: 'process_document, through MCP', 'ms per page': servedMs / pages, 'First round': served[0]! / pages },
  ]);
  printTarget("within 2x of the bare parser's time", `${(servedMs / bareMs).toFixed(2)}x`, servedMs <= 2 * bareMs);
  for (const file of files) await inline(client, file);
  const cachedMs = await medianMs(200, (turn) => inline(client, files[turn % files.length]!));
  printTarget('a cached page in under 10 ms', `${cachedMs.toFixed(1)} ms`, cachedMs < 10);
}

async function largeFiles(platform: Platform, client: TestClient) {
  const figures = table(
    600,
    [
      ['Item', 'Units', 'Cost'],
      ['Tea', '2', '3.10'],
      ['Jam', '5', '4.25'],
    ],
    'grid',
  );
  const prose = lines(72, 130, Array.from({ length: 7 }, () => PROSE).flat());
  const cells = Array.from({ length: 20_000 }, (_, row) => [
    `Marker ${row}`,
    ...Array.from({ length: 9 }, (_cell, column) => (row * 31 + column) / 8),
  ]);
  const cases = [
    {
      name: '1,100-page PDF',
      markers: 1100,
      file: 'long.pdf',
      content: pdf(Array.from({ length: 1100 }, (_, page) => heading(100, `Marker ${page}`) + prose + figures)),
    },
    { name: '200,000-cell sheet', markers: 20_000, file: 'wide.xlsx', content: workbook({ Data: cells }) },
  ].map((each) => ({ ...each, path: writeIn(platform.home, each.file, each.content) }));
  const small = writeIn(platform.home, 'small.csv', 'a,b\n1,2');
  const rows = [];

  for (const { name, markers, path } of cases) {
    const others = [];
    let peakMb = 0;
    let ms = 0;
    const converting = timeMs(() => client.json('process_document', { source: path, save_to: `${path}.md` })).then(
      (took) => (ms = took),
    );
    for (let isDone = false; !isDone;) {
      others.push(await timeMs(() => inline(client, small, { cache_enabled: false })));
      peakMb = Math.max(peakMb, familyMb(client.pid!));
      isDone = await Promise.race([
        converting.then(() => true),
        new Promise<boolean>((resolve) => setTimeout(resolve, 200, false)),
      ]);
    }
    const found = new Set(readFileSync(`${path}.md`, 'utf8').match(/Marker \d+/g)).size;
    const pageMs = await medianMs(50, (turn) => inline(client, path, { start_index: 15_000 * turn }));
    rows.push({
      File: name,
      Seconds: ms / 1000,
      'Peak MB, all processes': peakMb,
      'Another conversion meanwhile, ms': median(others),
      'Cached page, ms': pageMs,
    });
    printTarget(`the ${name} is whole`, `${found} of ${markers} markers`, found === markers);
    printTarget(`a cached page of the ${name} in under 10 ms`, `${pageMs.toFixed(1)} ms`, pageMs < 10);
  }
  printTable('Large files, converted and saved', rows);
}

/** The resident memory of a process and its children. */
function familyMb(pid: number) {
  const processes = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const family = processes
    .map((line) => line.trim().split(/\s+/).map(Number))
    .filter(([own, parent]) => own === pid || parent === pid);
  return family.reduce((sum, [, , rss]) => sum + rss!, 0) / 1024;
}
