import { type Document, Engine, Outcome } from '@devtools/contracts/documents';
import { startDeadline } from '@devtools/platform/call';
import { DevtoolsError, hasCode } from '@devtools/platform/errors';
import { inSpan, secondsSince } from '@devtools/platform/telemetry';
import { Injectable } from '@nestjs/common';
import { BuiltinEngine } from './builtin/builtin-engine.ts';
import { DoclingEngine } from './docling/docling-engine.ts';
import { documentOf, hasContent, type Reading } from './document-of.ts';
import type { Draft } from './draft.ts';
import type { JobContext } from './jobs/jobs.ts';
import { countFallback, countPages, recordConversion } from './metrics.ts';
import type { Plan } from './plan.ts';
import { isImageFormat, signatureOf } from './signature.ts';
import type { SourceFile } from './sources.ts';
import { DiagramDescriber } from './vision/diagram-describer.ts';

/** The rest is left for the built-in engine, in case Docling never answers. */
const DOCLING_SHARE_OF_TIME = 0.75;

export interface Conversion {
  document: Document;
  /** A retry could do better, so the result is kept only long enough to be paged. */
  isProvisional: boolean;
}

/** Gives a whole file to one engine, and says which and why. */
@Injectable()
export class Converter {
  constructor(
    private readonly builtin: BuiltinEngine,
    private readonly docling: DoclingEngine,
    private readonly describer: DiagramDescriber,
  ) {}

  convert(file: SourceFile, plan: Plan, job: JobContext): Promise<Conversion> {
    return inSpan({ name: 'convert document' }, async (span) => {
      const start = performance.now();
      const labels = { engine: 'none', format: 'unknown', outcome: 'internal' };
      try {
        if (file.size === 0) throw new DevtoolsError('invalid_argument', 'The file is empty.');
        const reading = await this.read(file, plan, job);
        const draft = plan.vision ? await this.describer.describe(reading.draft, plan.vision, job) : reading.draft;
        const document = documentOf({ ...reading, draft }, file, plan, performance.now() - start);
        const outcome = document.summary?.processing?.outcome ?? Outcome.UNSPECIFIED;
        Object.assign(labels, {
          engine: Engine[reading.engine].toLowerCase(),
          format: draft.format,
          outcome: Outcome[outcome].toLowerCase(),
        });
        countPages(draft.pages?.length ?? 1, { engine: labels.engine });
        const hadSetback = reading.engine === Engine.DOCLING || plan.vision ? outcome !== Outcome.COMPLETE : false;
        return { document, isProvisional: hadSetback || Boolean(reading.isFallback) };
      } catch (error) {
        if (error instanceof DevtoolsError) labels.outcome = error.code;
        throw error;
      } finally {
        span.setAttributes(labels);
        recordConversion(secondsSince(start), labels);
      }
    });
  }

  private async read(file: SourceFile, plan: Plan, job: JobContext): Promise<Reading> {
    const { route, reason } = plan;
    if (route === 'builtin') return { draft: await this.builtin.read(file, plan, job), engine: Engine.BUILTIN, reason };

    const survey = await this.survey(file, plan, job);
    if (route === 'docling')
      return { draft: await this.docling.read(file, plan, survey, job), engine: Engine.DOCLING, reason };
    if (route === 'prefer docling') return this.withFallback(file, plan, { survey, reason }, job);

    if (survey?.difficulties?.length) {
      return this.withFallback(file, plan, { survey, reason: `it has ${survey.difficulties.join(' and ')}` }, job);
    }
    if (survey?.format === 'pdf' && plan.ocr === 'always')
      return this.withFallback(file, plan, { survey, reason: 'OCR was asked for' }, job);
    return { draft: survey ?? (await this.builtin.read(file, plan, job)), engine: Engine.BUILTIN, reason };
  }

  /** A quick reading without OCR. It applies the limits, refuses a broken file, and finds what makes a file hard. */
  private async survey(file: SourceFile, plan: Plan, job: JobContext): Promise<Draft | undefined> {
    try {
      return await this.builtin.read(file, { ...plan, ocr: 'never' }, job);
    } catch (error) {
      // Docling may read what the built-in engine cannot load its library for, or has no reader for.
      const signature = signatureOf(await file.read());
      const isOwnFormat = signature === 'pdf' || isImageFormat(signature);
      if (plan.route !== 'by content' && hasCode(error, isOwnFormat ? 'failed_precondition' : 'invalid_argument'))
        return undefined;
      throw error;
    }
  }

  private async withFallback(
    file: SourceFile,
    plan: Plan,
    { survey, reason }: { survey?: Draft; reason: string },
    job: JobContext,
  ): Promise<Reading> {
    const { signal, at, release } = startDeadline(
      DOCLING_SHARE_OF_TIME * (job.deadline - Date.now()),
      'Docling',
      job.signal,
    );
    let problem = 'it found no text.';
    try {
      const draft = await this.docling.read(file, plan, survey, { ...job, signal, deadline: at });
      if (hasContent(draft.markdown)) return { draft, engine: Engine.DOCLING, reason };
    } catch (error) {
      if (job.signal.aborted || !(error instanceof DevtoolsError)) throw error;
      problem = error.message;
    } finally {
      release();
    }
    countFallback(1);
    const needsOcr = plan.ocr === 'always' || survey?.difficulties?.some((difficulty) => difficulty !== 'tables');
    const draft = survey && !needsOcr ? survey : await this.builtin.read(file, plan, job);
    return {
      draft,
      engine: Engine.BUILTIN,
      reason: `Docling was tried, as ${reason}, and failed: ${problem}`,
      isFallback: true,
    };
  }
}
