import type { Settings } from '@devtools/platform/config';
import type { ErrorCode } from '@devtools/platform/errors';
import { LOG, SETTINGS } from '@devtools/platform/runtime';
import { durationHistogram, type Logger } from '@devtools/platform/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import type { Peer } from '../catalog/index.ts';

export interface CallRecord {
  peer: Peer;
  method: string;
  /** From the catalogue, never from the request: it becomes a metric label. */
  name: string;
  action?: string;
  arguments?: unknown;
  outcome: 'ok' | ErrorCode;
  seconds: number;
  traceId: string;
}

const recordDuration = durationHistogram('mcp.server.operation.duration', 'Calls, from arrival to answer.');

/** One line and one measurement for each call. */
@Injectable()
export class AuditLog {
  private readonly log: Logger;
  private readonly withArguments: boolean;

  constructor(@Inject(LOG) log: Logger, @Inject(SETTINGS) settings: Settings) {
    this.log = log.child({ audit: true }, { level: settings.AUDIT_LOG ? 'info' : 'silent' });
    this.withArguments = settings.AUDIT_ARGUMENTS;
  }

  record(call: CallRecord): void {
    const { peer, method, name, outcome, seconds } = call;
    const labels = { 'mcp.method.name': method, 'gen_ai.tool.name': name };
    recordDuration(seconds, outcome === 'ok' ? labels : { ...labels, 'error.type': 'tool_error', code: outcome });
    this.log.info(
      {
        caller: peer.caller.id,
        caller_name: peer.caller.name,
        transport: peer.transport,
        tool: name,
        action: call.action,
        outcome,
        duration_ms: Math.round(seconds * 1e4) / 10,
        trace_id: call.traceId,
        arguments: this.withArguments ? call.arguments : undefined,
      },
      method,
    );
  }
}
