import { randomBytes } from 'node:crypto';
import { type Caller, digestOf } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { lazy, SETTINGS } from '@devtools/platform/runtime';
import { createRequestStateCodec, isInputRequiredResult, type ServerContext } from '@modelcontextprotocol/server';
import { Inject, Injectable } from '@nestjs/common';

/** Signs the state that a tool leaves with the client while it asks a question, and ties it to the caller. */
@Injectable()
export class RequestStateSigner {
  // Replicas have the internal token in common; a gateway without one stands alone.
  private readonly codec = lazy(async () => {
    const shared = this.settings.DEVTOOLS_INTERNAL_TOKEN;
    const key = shared ? digestOf(`request-state:${shared}`) : randomBytes(32);
    return createRequestStateCodec<[callerId: string, state: string]>({ key });
  });

  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  async seal<Result>(result: Result, { id }: Caller): Promise<Result> {
    if (!isInputRequiredResult(result) || result.requestState === undefined) return result;
    return { ...result, requestState: await (await this.codec()).mint([id, result.requestState]) };
  }

  async open(sealed: string, { id }: Caller, context: ServerContext): Promise<string> {
    const [owner, state] = await (await this.codec()).verify(sealed, context);
    if (owner !== id) throw new Error("The state is another caller's.");
    return state;
  }
}
