import { htmlToMarkdown } from '@devtools/text/html-to-markdown';
import { expect, test } from 'vitest';
import { structureFound, wordF1 } from '../support/extraction-score.ts';
import { documentationPages, labelledPages } from '../support/web-corpus.ts';

function sum(values: number[]) {
  return values.reduce((total, value) => total + value, 0);
}

test('main content matches the labels', () => {
  const pages = labelledPages().map(({ html, url, text, type, heldOut }) => ({
    type,
    heldOut,
    f1: wordF1(htmlToMarkdown(html, { url }).text, text),
  }));

  function meanF1(type?: string, heldOut?: boolean) {
    const some = pages.filter(
      (page) => page.type === (type ?? page.type) && page.heldOut === (heldOut ?? page.heldOut),
    );
    return Number((sum(some.map(({ f1 }) => f1)) / some.length).toFixed(3));
  }
  console.table(
    [undefined, 'documentation', 'forum', 'article'].map((type) => ({
      pages: type ?? 'overall',
      all: meanF1(type),
      tuning: meanF1(type, false),
      'held out': meanF1(type, true),
    })),
  );

  expect(meanF1()).toBeGreaterThanOrEqual(0.88);
  expect(meanF1('forum')).toBeGreaterThanOrEqual(0.85);
  // Below the aim of 0.95: several labels of long reference pages stop part of the way through.
  expect(meanF1('documentation')).toBeGreaterThanOrEqual(0.93);
});

test('documentation keeps its code and headings, and leaks no navigation', () => {
  const pages = documentationPages().map((page) => ({
    truth: page,
    found: structureFound(htmlToMarkdown(page.html, { url: page.url }).text, page),
  }));

  function share(part: 'code' | 'headings' | 'nav') {
    return sum(pages.map(({ found }) => found[part])) / sum(pages.map(({ truth }) => truth[part].length));
  }
  console.table({ code: share('code'), headings: share('headings'), navigation: share('nav') });

  expect(share('code')).toBeGreaterThanOrEqual(0.995);
  expect(share('headings')).toBeGreaterThanOrEqual(0.97);
  expect(share('nav')).toBeLessThanOrEqual(0.005);
});
