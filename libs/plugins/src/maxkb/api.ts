import { text } from 'node:stream/consumers';
import { DevtoolsError, type PluginContext, type Requester, type ToolContext, z } from '@devtools/plugin-sdk';
import { readAnswerStream, unwrap } from './replies.ts';

export const TIME_LIMIT_MS = 60_000;

export type MaxkbContext = PluginContext<
  { chat_path: string },
  'MAXKB_HOST' | 'MAXKB_APPLICATION_ID' | 'MAXKB_AUTHORIZATION'
>;

export interface Question {
  message: string;
  stream: boolean;
}

const answer = z.object({ content: z.string() });

/** The two versions differ in their paths and in how they want the key. */
export class MaxkbApi {
  private readonly http: Requester;
  private readonly headers: Record<string, string>;
  private readonly paths: { open: string; message: string };

  constructor({ env, config, http }: MaxkbContext) {
    const version = /^v?([12])$/i.exec(env.MAXKB_API_VERSION?.trim() || 'v1')?.[1];
    if (!version) throw new DevtoolsError('failed_precondition', 'MAXKB_API_VERSION: expected v1 or v2.');
    const key = env.MAXKB_AUTHORIZATION.trim().replace(/^Bearer\s+/i, '');
    const application = encodeURIComponent(env.MAXKB_APPLICATION_ID.trim());
    const chatApi = `${config.chat_path.replace(/\/$/, '')}/api`;

    this.http = http.forOrigin(env.MAXKB_HOST);
    this.headers = { authorization: version === '1' ? key : `Bearer ${key}` };
    this.paths =
      version === '1'
        ? { open: `/api/application/${application}/chat/open`, message: '/api/application/chat_message' }
        : { open: `${chatApi}/open`, message: `${chatApi}/chat_message` };
  }

  async openChat(signal: AbortSignal): Promise<string> {
    const response = await this.http.request(this.paths.open, { headers: this.headers, signal });
    return unwrap(response.status, response.text(), z.string());
  }

  async ask(chat: string, question: Question, { signal, progress }: ToolContext): Promise<string> {
    const { ok, status, headers, body } = await this.http.stream(`${this.paths.message}/${encodeURIComponent(chat)}`, {
      method: 'POST',
      headers: this.headers,
      // MaxKB's own `re_chat` means "answer again", which is not what the tool's does.
      json: { ...question, re_chat: false },
      retries: 2,
      timeoutMs: TIME_LIMIT_MS,
      signal,
    });
    // A refusal is plain JSON even when a stream was asked for.
    const streamed = ok && headers['content-type']?.includes('event-stream');
    return streamed ? readAnswerStream(body, progress) : unwrap(status, await text(body), answer).content;
  }
}
