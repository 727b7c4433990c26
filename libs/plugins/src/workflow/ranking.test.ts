import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CommandWriter } from './commands.ts';
import { BUILTIN_CATALOG, loadCatalog } from './load-catalog.ts';
import { Ranking } from './ranking.ts';

const catalog = await loadCatalog([BUILTIN_CATALOG]);
const writer = new CommandWriter(catalog, new Ranking(catalog));

test('the catalogue has five workflows, and tools with usage and examples', () => {
  expect(Object.keys(catalog.workflows)).toHaveLength(5);
  expect(Object.keys(catalog.toolchains).length).toBeGreaterThanOrEqual(14);
  expect(Object.keys(catalog.tools).length).toBeGreaterThanOrEqual(20);
  expect(Object.values(catalog.tools).filter(({ examples, doc_url }) => !examples[0] || !doc_url)).toEqual([]);
});

test.for([
  ['tuning', 0.85],
  ['fresh', 0.8],
  ['held-out', 0.85],
] as const)('picks the right tool for the %s questions', ([name, least]) => {
  const lines = readFileSync(new URL(`fixtures/${name}-questions.tsv`, import.meta.url), 'utf8').split('\n');
  const questions = lines.filter((line) => /^\w/.test(line)).map((line) => line.split('\t'));
  const misses = questions.flatMap(([tool, question]) => {
    const picked = writer.matchesFor(question!)[0]!.route.tool;
    return picked === tool ? [] : `${picked}, not ${tool}: ${question}`;
  });

  console.log([`${name}: ${questions.length - misses.length} of ${questions.length}`, ...misses].join('\n'));
  expect(1 - misses.length / questions.length).toBeGreaterThanOrEqual(least);
});
