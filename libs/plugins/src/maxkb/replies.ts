import type { Readable } from 'node:stream';
import { DevtoolsError, type ToolContext, z } from '@devtools/plugin-sdk';
import { createParser } from 'eventsource-parser';

const AUTHENTICATION_FAILURES = new Set([401, 403, 1002, 1003]);
const MODEL_FAILURE = 'Exception:';
const PROGRESS_INTERVAL_MS = 250;
const QUOTED_CHARACTERS = 300;

const envelope = z.object({ code: z.number(), message: z.string().catch(''), data: z.unknown().optional() });
const event = z.object({ content: z.string().nullish(), is_end: z.boolean().nullish() });

/** MaxKB understood the request and turned it down. */
export class Refusal extends DevtoolsError {}

/** The `data` of a reply, whose `code` may report a failure although the HTTP status does not. */
export function unwrap<Data>(status: number, body: string, data: z.ZodType<Data>): Data {
  const reply = parse(body, envelope);
  if (AUTHENTICATION_FAILURES.has(status) || AUTHENTICATION_FAILURES.has(reply?.code ?? 0))
    throw new DevtoolsError('failed_precondition', "MaxKB refused this server's MAXKB_AUTHORIZATION.");
  if (status === 429) throw new DevtoolsError('resource_exhausted', 'MaxKB answered 429: rate limited.');
  if (reply && reply.code !== 200)
    throw new Refusal('failed_precondition', `MaxKB refused: ${reply.message.slice(0, QUOTED_CHARACTERS)}`);
  if (status >= 500) throw new DevtoolsError('unavailable', `MaxKB answered ${status}: it is down or overloaded.`);
  return data.safeParse(reply?.data).data ?? unexpected(`status ${status}`);
}

/** Joins the deltas of `content`, and leaves the model's reasoning out. */
export async function readAnswerStream(body: Readable, progress: ToolContext['progress']): Promise<string> {
  let answer = '';
  let last = '';
  let reportedAt = 0;
  for await (const data of eventsIn(body)) {
    const { content, is_end } = parse(data, event) ?? unexpected('an event that is not JSON');
    answer += content ?? '';
    if (is_end) return answer;
    if (!content) continue;
    last = content;
    if (Date.now() - reportedAt < PROGRESS_INTERVAL_MS) continue;
    reportedAt = Date.now();
    progress({ progress: answer.length, message: `Received ${answer.length} characters` });
  }
  const reason = last.startsWith(MODEL_FAILURE)
    ? `MaxKB's model failed: ${last.slice(MODEL_FAILURE.length, QUOTED_CHARACTERS).trim()}`
    : `MaxKB's answer broke off after ${answer.length} characters. Ask again.`;
  throw new DevtoolsError('unavailable', reason);
}

async function* eventsIn(body: Readable): AsyncIterable<string> {
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data) });
  for await (const chunk of body.setEncoding('utf8')) {
    parser.feed(chunk);
    yield* events.splice(0);
  }
}

function parse<Value>(json: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function unexpected(what: string): never {
  const hint = 'Its operator should check MAXKB_HOST and MAXKB_API_VERSION.';
  throw new DevtoolsError('unavailable', `MaxKB sent an unexpected reply (${what}). ${hint}`);
}
