import { DocumentsService, Profile } from '@devtools/contracts/documents';
import { defineTool, z } from '@devtools/plugin-sdk';
import type { BuiltinTool } from '../builtin-tool.ts';
import {
  DocumentReader,
  encodingArgument,
  locationArgument,
  LONGEST_CALL_MS,
  pagesArgument,
  renderDocument,
} from '../documents/index.ts';
import { pagingArguments, selectionOf } from '../long-text/index.ts';
import { formatFacts } from './facts.ts';

const MOST_IMAGES = 8;

/** Every parser accepts them all, and lists those that suit its format. */
const input = z.object({
  file_path: locationArgument.meta({ listAs: { type: 'string', description: 'Path, URL or upload handle' } }),
  mode: z.enum(['full', 'quick']).optional().describe('quick leaves out the images'),
  pages: pagesArgument,
  encoding: encodingArgument.meta({ listAs: { type: 'string', description: 'Guessed by default' } }),
  ...pagingArguments,
});

interface Parser {
  name: string;
  title: string;
  description: string;
  lists: ('mode' | 'pages' | 'encoding')[];
  /** For a text file whose name does not say what it is. */
  textFormat?: string;
  showsImages?: boolean;
}

const PARSERS: Parser[] = [
  {
    name: 'parse_file',
    title: 'Parse file',
    description: 'Read any supported document as Markdown, by its content.',
    lists: ['pages', 'encoding'],
  },
  {
    name: 'parse_pdf',
    title: 'Parse PDF',
    description: 'Read a PDF as Markdown, with its images.',
    lists: ['mode', 'pages'],
    showsImages: true,
  },
  {
    name: 'parse_word',
    title: 'Parse Word',
    description: 'Read a Word document as Markdown, with its tables and image descriptions.',
    lists: [],
  },
  {
    name: 'parse_excel',
    title: 'Parse Excel',
    description: "Read a workbook: every sheet's size, columns and data.",
    lists: ['pages'],
  },
  {
    name: 'parse_csv',
    title: 'Parse CSV',
    description: 'Read a CSV file: its columns, first rows, statistics and data.',
    lists: ['encoding'],
    textFormat: 'csv',
  },
  {
    name: 'parse_markdown',
    title: 'Parse Markdown',
    description: 'Read a Markdown file, with its heading tree and element counts.',
    lists: [],
    textFormat: 'markdown',
  },
];

export const parsers: BuiltinTool[] = PARSERS.map(({ lists, textFormat, showsImages, ...named }) => ({
  toolset: 'files',
  needs: DocumentsService,
  sameAs: 'process_document',
  create(dependencies) {
    const reader = new DocumentReader(dependencies);
    return defineTool({
      ...named,
      input,
      unlisted: (['mode', 'pages', 'encoding'] as const).filter((argument) => !lists.includes(argument)),
      annotations: { readOnlyHint: true },
      timeoutMs: LONGEST_CALL_MS,
      async run({ file_path: source, mode = 'full', pages, encoding, ...paging }, context) {
        const options = {
          pages,
          encoding,
          textFormat,
          profile: mode === 'quick' ? Profile.BASIC : Profile.UNSPECIFIED,
        };
        const conversion = { options, selection: selectionOf(paging), maxImages: showsImages ? MOST_IMAGES : 0 };
        const { response } = await reader.read(source, conversion, context);
        // They are the same for every page, so only the first carries them.
        return renderDocument(response, {
          ...(response.summary && !paging.start_index && formatFacts(response.summary)),
        });
      },
    });
  },
}));
