import { extname } from 'node:path';
import { create, type MessageInitShape } from '@bufbuild/protobuf';
import {
  type ConvertRequest,
  type ConvertResponseSchema,
  type DiagnoseResponseSchema,
  type DocumentsService,
  type ExportRequest,
  type ExportResponseSchema,
  type Image,
  OptionsSchema,
  type PutRequest,
  type PutResponseSchema,
} from '@devtools/contracts/documents';
import { type CallContext, digestOf } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError, hasCode } from '@devtools/platform/errors';
import type { Implementation } from '@devtools/platform/rpc';
import { SETTINGS, VERSION } from '@devtools/platform/runtime';
import { HOUR_MS, MEGABYTE } from '@devtools/platform/units';
import { selectPage } from '@devtools/text/paging';
import { Inject, Injectable } from '@nestjs/common';
import { Converter } from './converter.ts';
import { Diagnosis } from './diagnosis.ts';
import { type JobRequest, Jobs, type Unfinished } from './jobs/jobs.ts';
import { countResult } from './metrics.ts';
import { planOf } from './plan.ts';
import { type Result, Results } from './results.ts';
import { type SourceFile, Sources } from './sources.ts';
import { chunksOf } from './storage/chunks.ts';
import { requireWithin } from './storage/storage.ts';

type Waited<T> = { value: T } | { unfinished: Unfinished };
type Join = <T>(job: Omit<JobRequest<T>, 'timeoutMs'>) => Promise<Waited<T>>;

/** Time for the answer "still running" to arrive before the call's deadline does. */
const ANSWER_MS = 3000;
const MOST_IMAGE_BYTES = 3 * MEGABYTE;
const VIEWABLE = /^image\/(?:png|jpeg|gif|webp)$/;

@Injectable()
export class DocumentsProvider implements Implementation<typeof DocumentsService> {
  constructor(
    private readonly sources: Sources,
    private readonly results: Results,
    private readonly converter: Converter,
    private readonly jobs: Jobs,
    private readonly diagnosis: Diagnosis,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async put(
    requests: AsyncIterable<PutRequest>,
    { caller }: CallContext,
  ): Promise<MessageInitShape<typeof PutResponseSchema>> {
    const messages = requests[Symbol.asyncIterator]();
    const first = await messages.next();
    const header = first.done ? undefined : first.value.header;
    if (!header) throw new DevtoolsError('invalid_argument', 'The first message must carry the header.');
    async function* chunks(): AsyncGenerator<Uint8Array> {
      for (let next = first; !next.done; next = await messages.next()) yield next.value.chunk;
    }
    const { id, size } = await this.sources.put(caller.id, header, chunks());
    return { fileId: id, size };
  }

  async convert(request: ConvertRequest, call: CallContext): Promise<MessageInitShape<typeof ConvertResponseSchema>> {
    const owner = call.caller.id;
    const plan = planOf(request.options ?? create(OptionsSchema), this.settings);
    const join = this.joiner(request, call);
    const source = await this.sourceOf(request, owner, join);
    if ('unfinished' in source) return { running: source.unfinished };
    const file = source.value;
    requireWithin(file.size, request.maxFileSize || Infinity);

    const resultId = digestOf(JSON.stringify([VERSION, owner, file.sha256, extname(file.name).toLowerCase(), plan]));
    const mayReuse = this.settings.DOCLING_CACHE_ENABLED && !request.refresh && !this.jobs.has(resultId);
    const cached = mayReuse ? await this.results.find(owner, resultId) : undefined;
    const result: Waited<Result> = cached
      ? { value: { document: cached, isCached: true } }
      : await join({
          key: resultId,
          work: (job) => this.results.make(owner, resultId, job, (own) => this.converter.convert(file, plan, own)),
        });
    if ('unfinished' in result) return { running: result.unfinished };

    const { document, isCached } = result.value;
    countResult(1, { source: isCached ? 'cache' : 'conversion' });
    const page = selectPage(
      { text: document.markdown, plain: document.summary?.metadata?.format === 'text' },
      request.selection,
    );
    const images = imagesOn(page.text, document.images, request.maxImages);
    return { resultId, cacheHit: isCached, summary: document.summary, page, images };
  }

  async *export(
    { resultId }: ExportRequest,
    { caller }: CallContext,
  ): AsyncIterable<MessageInitShape<typeof ExportResponseSchema>> {
    const document = await this.results.find(caller.id, resultId);
    if (!document)
      throw new DevtoolsError(
        'resource_exhausted',
        'The result could not be kept for saving. Pass inline: true, or fewer pages.',
      );
    for (const { name, data } of [{ name: '', data: Buffer.from(document.markdown) }, ...document.images]) {
      for (const chunk of chunksOf(data)) yield { imageName: name, chunk };
    }
  }

  async diagnose(_request: object, { signal }: CallContext): Promise<MessageInitShape<typeof DiagnoseResponseSchema>> {
    return { checks: await this.diagnosis.checks(signal) };
  }

  /** A download and its conversion share one wait. */
  private joiner(request: ConvertRequest, call: CallContext): Join {
    const until = Math.min(Date.now() + (request.waitMs ?? HOUR_MS), call.deadline - ANSWER_MS);
    const timeoutMs = Math.min(request.timeoutMs || this.settings.DOCLING_TIMEOUT, HOUR_MS);
    return (job) =>
      this.jobs.join({ ...job, timeoutMs }, call, until).catch((error: unknown) => {
        if (call.signal.aborted || !hasCode(error, 'deadline_exceeded')) throw error;
        throw new DevtoolsError(error.code, `${error.message} Pass a longer timeout, or fewer pages.`);
      });
  }

  private async sourceOf(
    { source, selection }: ConvertRequest,
    owner: string,
    join: Join,
  ): Promise<Waited<SourceFile>> {
    if (source.case !== 'url') return { value: await this.sources.get(owner, source.value ?? '') };
    const url = source.value.replace(/#.*/s, '');
    const known = selection?.startIndex ? await this.sources.lastDownload(owner, url) : undefined;
    return known
      ? { value: known }
      : join({ key: JSON.stringify([owner, url]), work: (job) => this.sources.download(owner, url, job) });
  }
}

/** The images that a page links to, as many as a model can be shown. */
function imagesOn(text: string, images: Image[], most: number): Image[] {
  const shown: Image[] = [];
  let room = MOST_IMAGE_BYTES;
  for (const image of images) {
    if (shown.length >= most) break;
    if (!VIEWABLE.test(image.mediaType) || image.data.length > room || !text.includes(`](${image.name})`)) continue;
    room -= image.data.length;
    shown.push(image);
  }
  return shown;
}
