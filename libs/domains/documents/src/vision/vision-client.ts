import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { HttpClient, type HttpRequest, type HttpResponse } from '@devtools/platform/http';
import { SETTINGS } from '@devtools/platform/runtime';
import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { OPERATOR_HTTP } from '../operator-http.ts';

export interface ChatMessage {
  role: 'user' | 'assistant';
  content: string | object[];
}

const completion = z.object({
  choices: z.array(
    z.object({ message: z.object({ content: z.string().nullish() }), finish_reason: z.string().nullish() }),
  ),
  usage: z.object({ total_tokens: z.number().int().nonnegative().optional() }).nullish(),
});

/** An OpenAI-compatible chat endpoint. */
@Injectable()
export class VisionClient {
  constructor(
    @Inject(OPERATOR_HTTP) private readonly http: HttpClient,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async complete(
    messages: ChatMessage[],
    signal: AbortSignal,
  ): Promise<{ text: string; tokens: number; isCut: boolean }> {
    const {
      DOCLING_VLM_MODEL: model,
      DOCLING_LLM_MAX_TOKENS,
      DOCLING_LLM_TEMPERATURE: temperature,
      DOCLING_VLM_TIMEOUT: timeoutMs,
    } = this.settings;
    const json = { model, messages, temperature, max_tokens: DOCLING_LLM_MAX_TOKENS };
    const response = await this.send('/chat/completions', { method: 'POST', json, signal, timeoutMs, retries: 2 });
    const {
      choices: [choice],
      usage,
    } = response.requireOk().json(completion);
    const text = choice?.message.content?.replace(/^\s*<think>.*?<\/think>/s, '').trim();
    if (!text) throw new DevtoolsError('unavailable', 'The vision model gave an empty answer.');
    return { text, tokens: usage?.total_tokens ?? 0, isCut: choice?.finish_reason === 'length' };
  }

  /** Not every endpoint lists its models, so only a refusal or an outage counts. */
  async requireReady(signal: AbortSignal): Promise<void> {
    if (!this.settings.DOCLING_VLM_MODEL) throw new DevtoolsError('failed_precondition', 'Set DOCLING_VLM_MODEL.');
    const response = await this.send('/models', { signal, timeoutMs: 3000, retries: 0 });
    if (response.status !== 404) response.requireOk();
  }

  private send(path: string, request: Omit<HttpRequest, 'upstream'>): Promise<HttpResponse> {
    const { DOCLING_VLM_API_URL: url = '', DOCLING_VLM_API_KEY: key } = this.settings;
    const base = url.replace(/\/chat\/completions$/, '');
    return this.http
      .forOrigin(base)
      .request(base + path, { ...request, upstream: 'vision', headers: { authorization: key && `Bearer ${key}` } });
  }
}
