import { Metadata } from '@grpc/grpc-js';
import { type CallContext, type Caller, secretsMatch } from '../call/index.ts';
import { DevtoolsError } from '../errors/index.ts';
import { traceHeaders } from '../telemetry/index.ts';

const CALLER = 'devtools-caller-bin';
const TOKEN = 'devtools-token-bin';
const TRACE_ID = 'devtools-trace-id';

export function contextHeaders({ caller, traceId }: CallContext, token?: string): Metadata {
  const metadata = new Metadata();
  metadata.set(CALLER, Buffer.from(JSON.stringify(caller)));
  metadata.set(TRACE_ID, traceId);
  if (token) metadata.set(TOKEN, Buffer.from(token));
  for (const [name, value] of Object.entries(traceHeaders())) metadata.set(name, value);
  return metadata;
}

export function requireInternalToken(metadata: Metadata, expected: string | undefined): void {
  if (expected === undefined || secretsMatch(read(metadata, TOKEN) ?? '', expected)) return;
  throw new DevtoolsError(
    'failed_precondition',
    'The service refused the gateway. The operator must give both the same DEVTOOLS_INTERNAL_TOKEN.',
  );
}

/** Believe it only after `requireInternalToken`. */
export function readContextHeaders(metadata: Metadata): Pick<CallContext, 'caller' | 'traceId'> {
  const json = read(metadata, CALLER);
  if (!json) throw new DevtoolsError('unauthenticated', 'The call names no caller.');
  const caller: Caller = JSON.parse(json);
  return { caller, traceId: read(metadata, TRACE_ID) ?? '' };
}

function read(metadata: Metadata, name: string): string | undefined {
  return metadata.get(name)[0]?.toString();
}
