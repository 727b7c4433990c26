import { randomBytes } from 'node:crypto';
import { type Caller, digestOf } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { SETTINGS } from '@devtools/platform/runtime';
import { createRequestStateCodec, isInputRequiredResult } from '@modelcontextprotocol/server';
import { Inject, Injectable } from '@nestjs/common';

/** Signs the state that a tool leaves with the client while it asks a question, and ties it to the caller. */
@Injectable()
export class RequestStateSigner {
  private readonly codec: ReturnType<typeof createRequestStateCodec<[callerId: string, state: string]>>;

  constructor(@Inject(SETTINGS) { DEVTOOLS_INTERNAL_TOKEN: shared }: Settings) {
    // Replicas have the internal token in common; a gateway without one stands alone.
    this.codec = createRequestStateCodec({ key: shared ? digestOf(`request-state:${shared}`) : randomBytes(32) });
  }

  async seal<Result>(result: Result, { id }: Caller): Promise<Result> {
    if (!isInputRequiredResult(result) || result.requestState === undefined) return result;
    return { ...result, requestState: await this.codec.mint([id, result.requestState]) };
  }

  async open(sealed: string, { id }: Caller, context: Parameters<typeof this.codec.verify>[1]): Promise<string> {
    const [owner, state] = await this.codec.verify(sealed, context);
    if (owner !== id) throw new Error("The state is another caller's.");
    return state;
  }
}
