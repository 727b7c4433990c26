import { stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { type ConvertResponse, Outcome } from '@devtools/contracts/documents';
import { DevtoolsError, type ToolContext } from '@devtools/plugin-sdk';
import type { ToolDependencies } from '../builtin-tool.ts';
import { DocumentReader, type Reading } from '../documents/index.ts';
import { allowedPath, explainFileError, Saver } from '../files/index.ts';
import { conversionOf, type Input } from './input.ts';

export interface Processed {
  response: ConvertResponse;
  savePath?: string;
  note?: string;
}

/** Where `save_to` points. */
type Destination = { file: string } | { folder: string };

/** What all the sources of one call share. */
interface Order {
  input: Input;
  destination?: Destination;
  /** When to stop waiting. */
  until: number;
  maxLength?: number;
}

/** Converts one source, and saves the result if that is asked for or is the default. */
export class Processor {
  readonly reader: DocumentReader;
  private readonly saver: Saver;

  constructor(dependencies: ToolDependencies) {
    this.reader = new DocumentReader(dependencies);
    this.saver = new Saver(join(dependencies.settings.DEVTOOLS_DATA_DIR, 'saved-documents'));
  }

  /** Checked before any work is done. */
  async destinationOf(
    { save_to: given }: Input,
    isBatch: boolean,
    context: ToolContext,
  ): Promise<Destination | undefined> {
    if (!given) return undefined;
    const path = await allowedPath(given, {
      ...this.reader.access(context),
      instead: 'Leave out save_to to get the text',
    });
    const isFolder =
      given.endsWith('/') || ((await stat(path).catch(() => undefined))?.isDirectory() ?? !extname(path));
    if (isFolder) return { folder: path };
    if (isBatch)
      throw new DevtoolsError('invalid_argument', 'save_to must be a folder when there are several sources.');
    if (/\.(?:md|markdown|txt)$/i.test(path)) return { file: path };
    throw new DevtoolsError('invalid_argument', 'save_to must end in .md, or name a folder.');
  }

  async process(
    source: string,
    { input, destination, until, maxLength = input.max_length }: Order,
    context: ToolContext,
  ): Promise<Processed> {
    const reading = await this.reader.read(source, conversionOf({ ...input, max_length: maxLength }), context, until);
    const { response, path } = reading;
    const beside = path && context.local && !wantsText(input) ? { folder: dirname(path) } : undefined;
    const target = destination ?? beside;
    const isEmpty = response.summary?.processing?.outcome === Outcome.EMPTY && !response.summary.metadata?.imageCount;
    if (!target || response.running || isEmpty) return { response };

    const wanted = 'file' in target ? target.file : join(target.folder, `${stemOf(source, reading)}.md`);
    try {
      const savePath = await this.save(wanted, source, reading, context);
      const note = `${basename(wanted)} was left alone, as it is not an unedited result of this source and these pages.`;
      return { response, savePath, note: savePath === wanted ? undefined : `${note} Saved as ${basename(savePath)}.` };
    } catch (error) {
      const failure = explainFileError(error, `Cannot save to ${wanted}`);
      if (destination || !(failure instanceof DevtoolsError)) throw failure;
      return { response, note: `${failure.message} The text is given here instead.` };
    }
  }

  private async save(path: string, source: string, reading: Reading, context: ToolContext): Promise<string> {
    const { resultId, summary } = reading.response;
    const images = await this.reader.export(resultId, context);
    const markdown = images.get('')?.toString() ?? '';
    images.delete('');
    const pages = summary?.processing?.pages ?? '';
    const qualifier = pages
      ? `pages-${pages.replaceAll(',', '_').slice(0, 40)}`
      : (summary?.metadata?.format ?? 'converted');
    const origin = JSON.stringify([context.caller.id, reading.path ?? source, pages]);
    return this.saver.save({ path, qualifier, origin, keep: reading.path, markdown, images });
  }
}

/** Asking for a part of the text is asking for the text. */
export function wantsText(input: Input): boolean {
  const asksForPart = [input.query, input.start_index, input.max_length].some((argument) => argument !== undefined);
  return input.inline ?? input.return_inline_only ?? (asksForPart || input.output_format === 'json');
}

function stemOf(source: string, { path }: Reading): string {
  const name = path
    ? basename(path)
    : basename(source.replace(/[?#].*/s, ''))
        .replace(/[^\w.-]+/g, '-')
        .slice(0, 100);
  return basename(name, extname(name)).replace(/^\.+/, '') || 'document';
}
