import type { ProgressUpdate } from '@devtools/platform/call';
import { DevtoolsError, hasCode } from '@devtools/platform/errors';
import { INTERNAL_ERROR, INVALID_PARAMS, ProtocolError, type ServerContext } from '@modelcontextprotocol/server';
import type { Peer } from '../catalog/index.ts';
import { type Arrival, wordFailure } from '../pipeline/index.ts';

export function arrivalOf(peer: Peer, { mcpReq }: ServerContext): Arrival {
  return {
    peer,
    signal: mcpReq.signal,
    trace: mcpReq._meta?.traceparent ? mcpReq._meta : peer.trace,
    progress: progressReporter(mcpReq),
    mcp: mcpReq,
  };
}

export function asProtocolError(error: unknown): never {
  if (!(error instanceof DevtoolsError)) throw error;
  const callersFault = hasCode(error, 'invalid_argument', 'not_found', 'permission_denied');
  throw new ProtocolError(callersFault ? INVALID_PARAMS : INTERNAL_ERROR, wordFailure(error));
}

function progressReporter(request: ServerContext['mcpReq']): Arrival['progress'] {
  const progressToken = request._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let last = -Infinity;
  return (update: ProgressUpdate) => {
    // The protocol demands that progress rises.
    if (update.progress <= last) return;
    last = update.progress;
    request.notify({ method: 'notifications/progress', params: { ...update, progressToken } }).catch(() => {});
  };
}
