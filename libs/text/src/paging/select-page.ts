import { createHash } from 'node:crypto';
import { create } from '@bufbuild/protobuf';
import { type Page, PageSchema, type Selection, SelectionMiss } from '@devtools/contracts/text';
import { cutPoint, splitsCharacter } from './cut.ts';
import { findFragment } from './fragment.ts';
import type { LongText } from './long-text.ts';
import { outlineOf } from './outline.ts';
import { bestPassages } from './query.ts';
import { scanStructure, type Structure } from './structure.ts';

const DEFAULT_PAGE_LENGTH = 15_000;
const HASH_LENGTH = 8;

interface View {
  text: string;
  structure: Structure;
  miss?: SelectionMiss;
}

/** The one place where long text is cut: applies a fragment, then a query, then takes a page of what is left. */
export function selectPage(source: LongText, selection: Partial<Selection> = {}): Page {
  const { text, structure, miss } = narrow(source, selection);
  const requestedStart = selection.startIndex ?? 0;
  const clamped = Math.min(requestedStart, text.length);
  const start = splitsCharacter(text, clamped) ? clamped - 1 : clamped;
  const end = cutPoint(text, { start, end: start + (selection.maxLength || DEFAULT_PAGE_LENGTH) }, structure);
  const truncated = end < text.length;
  const pastEnd = requestedStart > 0 && requestedStart >= text.length;

  return create(PageSchema, {
    text: text.slice(start, end),
    startIndex: start,
    endIndex: end,
    totalLength: text.length,
    truncated,
    hash: createHash('sha1').update(text).digest('hex').slice(0, HASH_LENGTH),
    outline: start === 0 && (truncated || miss) ? outlineOf(structure.headings) : [],
    miss: miss ?? (pastEnd ? SelectionMiss.START_INDEX : SelectionMiss.UNSPECIFIED),
  });
}

function narrow(source: LongText, { fragment, query }: Partial<Selection>): View {
  function viewOf(text: string): View {
    return { text, structure: source.plain ? { headings: [], fences: [] } : scanStructure(text) };
  }

  let view = viewOf(source.text);
  if (fragment) {
    const section = findFragment(source, view.structure.headings, fragment);
    view = section
      ? viewOf(source.text.slice(section.start, section.end).trimEnd())
      : { ...view, miss: SelectionMiss.FRAGMENT };
  }
  if (!query?.trim()) return view;
  const passages = bestPassages(view.text, view.structure, query);
  return passages ? { ...viewOf(passages), miss: view.miss } : { ...view, text: '', miss: SelectionMiss.QUERY };
}
