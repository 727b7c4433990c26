import type { MessageInitShape } from '@bufbuild/protobuf';
import type { SheetSchema } from '@devtools/contracts/documents';
import type { NamedImage } from './markdown/images.ts';

export type SheetFacts = MessageInitShape<typeof SheetSchema>;

/** What makes a file hard for the built-in engine, in the words of `processing_info.reason`. */
export type Difficulty = 'only an image' | 'scanned pages' | 'unreadable text' | 'right-to-left text' | 'tables';

/** What an engine makes of a file. It is plain data, so it can leave a child process. */
export interface Draft {
  format: string;
  markdown: string;
  images?: NamedImage[];
  title?: string;
  author?: string;
  pageCount?: number;
  /** The pages or sheets that were converted, when not all. */
  pages?: number[];
  encoding?: string;
  delimiter?: string;
  sheets?: SheetFacts[];
  headings?: { level: number; title: string }[];
  elementCounts?: Record<string, number>;
  warnings?: string[];
  notes?: string[];
  usedOcr?: boolean;
  difficulties?: Difficulty[];
  visionTokens?: number;
}
