import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { corpusPath } from '@devtools/testing';
import type { StructureTruth } from './extraction-score.ts';

function load<Truth extends { url: string }>(labels: string, folder: string) {
  const truths: Record<string, Truth> = JSON.parse(readFileSync(corpusPath('web', labels), 'utf8'));
  return Object.entries(truths).map(([id, truth]) => ({
    ...truth,
    id,
    html: gunzipSync(readFileSync(corpusPath('web', folder, `${id}.html.gz`))).toString(),
    // A third of the sites, whose pages are never looked at while the rules are tuned.
    heldOut: createHash('sha1').update(new URL(truth.url).hostname).digest()[0]! % 3 === 0,
  }));
}

/** Pages of the WCXB benchmark, each labelled with its main text. */
export function labelledPages() {
  return load<{ url: string; type: string; text: string }>('truth.json', 'pages');
}

export function documentationPages() {
  return load<{ url: string } & StructureTruth>('docs-truth.json', 'docs-pages');
}
