import { create } from '@bufbuild/protobuf';
import { type Document, DocumentSchema, type Engine, Outcome } from '@devtools/contracts/documents';
import type { Draft } from './draft.ts';
import { formatPages, isEveryPage } from './page-ranges.ts';
import type { Plan } from './plan.ts';
import type { SourceFile } from './sources.ts';

export interface Reading {
  draft: Draft;
  engine: Engine;
  reason: string;
  isFallback?: boolean;
}

const PLACEHOLDERS = /<!-- (?:page \d+|image) -->|!\[[^\]\n]{0,300}\]\([\w.-]+\)/g;
/** A workbook can have thousands of sheets and columns, and the summary travels with every page. */
const MOST_FACTS = 500;

/** Whether there is anything besides page marks and images. */
export function hasContent(markdown: string): boolean {
  return /[\p{L}\p{N}]/u.test(markdown.replace(PLACEHOLDERS, ''));
}

/** Adds what is known of a draft's file and of how it was made, the same for either engine. */
export function documentOf(
  { draft, engine, reason }: Reading,
  file: SourceFile,
  plan: Plan,
  durationMs: number,
): Document {
  const { markdown, images = [], format, pageCount, encoding, delimiter, notes, elementCounts, visionTokens } = draft;
  const text = markdown.replace(PLACEHOLDERS, '');
  const isEmpty = !hasContent(text);
  const warnings = [...(isEmpty ? ['No text was found in the file.'] : []), ...(draft.warnings ?? [])];
  const outcome = warnings.length > 0 ? Outcome.PARTIAL : Outcome.COMPLETE;
  return create(DocumentSchema, {
    markdown: isEmpty && images.length === 0 ? '' : markdown,
    images,
    summary: {
      metadata: {
        format,
        fileSize: file.size,
        sha256: file.sha256,
        title: draft.title?.slice(0, 300),
        author: draft.author?.slice(0, 300),
        pageCount,
        wordCount: countOf(text, /[^\s|#*-]\S*/g),
        tableCount: countOf(text, /^\|[ :]*-{3}/gm),
        imageCount: images.length,
        encoding,
        delimiter,
      },
      processing: {
        engine,
        reason,
        outcome: isEmpty ? Outcome.EMPTY : outcome,
        warnings,
        notes: notes?.slice(0, 10),
        pages: isEveryPage(plan.pages) ? '' : formatPages(draft.pages ?? []),
        ocrLanguages: draft.usedOcr ? plan.ocrLanguages : [],
        visionModel: plan.vision?.model ?? plan.vlm,
        visionTokens,
        durationMs: Math.round(durationMs),
      },
      sheets: draft.sheets?.slice(0, MOST_FACTS),
      headings: draft.headings?.slice(0, MOST_FACTS),
      elementCounts,
    },
  });
}

function countOf(text: string, pattern: RegExp): number {
  let count = 0;
  while (pattern.test(text)) count++;
  return count;
}
