import type { ParsedPage } from '@llamaindex/liteparse';
import { around, type Box, boxOf, heightOf, holds, overlaps, share, type Text, widthOf } from '../geometry.ts';
import { gridOf } from './grid.ts';
import { isFigure } from './phrases.ts';
import { isChart, isRunningText, isTable } from './plausible.ts';
import { bandedAreas, figureAreas, grownArea, ruledAreas, withHeadings, wordsIn } from './regions.ts';
import { rulesOf } from './rules.ts';

export interface Table {
  box: Box;
  rows: string[][];
  words: Text[];
}

/** Finds a page's tables, by the best evidence first: crossing rules, then level rules, then aligned text. */
export function findTables(page: ParsedPage, words: Text[]): Table[] {
  const rules = rulesOf(page.vectorGraphics);
  const tables: Table[] = [];
  const charts: Box[] = [];
  let free = words;

  function consider(area: Box, accepts: (rows: string[][]) => boolean = () => true): void {
    if (tables.some((table) => overlaps(table.box, area)) || charts.some((chart) => holds(chart, area))) return;
    const inside = wordsIn(area, free);
    const isSideways = share(inside, (word) => word.text.length > 3 && heightOf(word) > 1.5 * widthOf(word)) > 0.4;
    if (inside.length < 4 || isSideways) return;
    const rows = gridOf(inside, rules);
    if (isChart(rows)) return void charts.push(area);
    if (!isTable(rows) || !accepts(rows)) return;
    tables.push({ box: around(inside), rows, words: inside });
    free = free.filter((word) => !holds(area, word));
  }

  const banded = bandedAreas(rules, words);
  for (const lattice of ruledAreas(rules)) {
    // Upright rules often skip a table's headings and section rows.
    const whole = banded.find((band) => holds(band, lattice) && widthOf(lattice) > 0.9 * widthOf(band));
    consider(withHeadings(around([lattice, whole ?? lattice]), free));
  }
  const code = boxesOf(page, ['code']);
  for (const band of banded) {
    const isListing = code.some((box) => overlaps(box, band));
    consider(withHeadings(band, free), (rows) => !isListing || share(rows.flat(), isFigure) > 0.3);
  }
  for (const seed of boxesOf(page, ['table', 'grid_fallback'])) {
    consider(grownArea(seed, free), (rows) => !isRunningText(rows));
  }
  for (const seed of figureAreas(free)) consider(grownArea(seed, free), (rows) => share(rows.flat(), Boolean) > 0.6);
  return tables;
}

function boxesOf(page: ParsedPage, kinds: string[]): Box[] {
  return (page.blocks ?? []).flatMap(({ kind, bbox }) => (bbox && kinds.includes(kind) ? [boxOf(bbox)] : []));
}
