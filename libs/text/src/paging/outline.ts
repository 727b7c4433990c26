import { create } from '@bufbuild/protobuf';
import { type OutlineEntry, OutlineEntrySchema } from '@devtools/contracts/text';
import type { Heading } from './structure.ts';

const MAX_ENTRIES = 50;
const MAX_TITLE_LENGTH = 70;

/** As many levels of headings as fit. Where a level has too many, an even sample of it still spans the text. */
export function outlineOf(headings: Heading[]): OutlineEntry[] {
  let chosen: Heading[] = [];
  for (let level = 1; level <= 6; level++) {
    const deeper = headings.filter((heading) => heading.level <= level);
    if (deeper.length > MAX_ENTRIES && chosen.length >= MAX_ENTRIES / 5) break;
    chosen = deeper;
  }
  const step = Math.ceil(chosen.length / MAX_ENTRIES);
  return chosen
    .filter((_, index) => index % step === 0)
    .map(({ level, title, start }) => create(OutlineEntrySchema, { level, title: shorten(title), startIndex: start }));
}

function shorten(title: string): string {
  const characters = Array.from(title);
  return characters.length > MAX_TITLE_LENGTH ? `${characters.slice(0, MAX_TITLE_LENGTH).join('')}…` : title;
}
