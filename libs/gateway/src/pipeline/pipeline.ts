import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { LOG, SETTINGS } from '@devtools/platform/runtime';
import { inSpan, type Logger, secondsSince, traceIdOf } from '@devtools/platform/telemetry';
import { parseInput, type Tool, type ToolContext } from '@devtools/plugin-sdk';
import { type CallToolResult, type InputRequiredResult, isInputRequiredResult } from '@modelcontextprotocol/server';
import { Inject, Injectable } from '@nestjs/common';
import { Catalog, type Peer, Permissions } from '../catalog/index.ts';
import { Admission } from './admission.ts';
import { AuditLog, type CallRecord } from './audit-log.ts';
import { expectedFailure, fault, wordFailure } from './failures.ts';
import type { Operation, ToolCall } from './operation.ts';
import { countRefusal } from './refusals.ts';
import { toResult } from './results.ts';
import { RunningCall } from './running-call.ts';

/** The one way in for every call: admit, authorise, validate, set the deadline, trace, run, record, word the error. */
@Injectable()
export class Pipeline {
  constructor(
    private readonly catalog: Catalog,
    private readonly permissions: Permissions,
    private readonly admission: Admission,
    private readonly audit: AuditLog,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  /** Every failure of a known tool is a result; only an unknown name throws. */
  async callTool(call: ToolCall): Promise<CallToolResult | InputRequiredResult> {
    const entry = this.catalog.tools.get(call.name);
    if (!entry) return this.refuseUnknown(call);
    const { tool, names, fromPlugin } = entry;
    const operation: Operation = {
      method: 'tools/call',
      names,
      fromPlugin,
      action: undefined,
      timeoutMs: tool.timeoutMs,
      ...call,
    };
    try {
      return await this.govern(operation, async (traceId) => {
        if (!this.permissions.allowsSome(call.peer.caller, names)) this.authorise(operation);
        const input = parseInput(tool.input, call.arguments ?? {});
        operation.action = actionOf(tool, input);
        this.authorise(operation);
        const output = await this.start(operation, traceId).perform((context) => tool.run(input, context));
        return isInputRequiredResult(output) ? output : toResult(output);
      });
    } catch (error) {
      if (!(error instanceof DevtoolsError)) throw error;
      return { isError: true, content: [{ type: 'text', text: wordFailure(error) }] };
    }
  }

  /** Throws only `DevtoolsError`. The context's signal follows the deadline until `work` has settled. */
  run<T>(operation: Operation, work: (context: ToolContext) => T | Promise<T>): Promise<T> {
    return this.govern(operation, async (traceId) => {
      this.authorise(operation);
      return this.start(operation, traceId).perform(work);
    });
  }

  private govern<T>(operation: Operation, work: (traceId: string) => Promise<T>): Promise<T> {
    const { peer, method, names, trace } = operation;
    const [name = ''] = names;
    const attributes = { 'mcp.method.name': method, 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name };
    return inSpan(
      { name: `${method} ${name}`, kind: 'server', attributes, remoteParent: trace ?? {} },
      async (span) => {
        const start = performance.now();
        const traceId = traceIdOf(span, trace?.traceparent);
        let outcome: CallRecord['outcome'] = 'ok';
        try {
          return await this.admitted(peer, () => work(traceId));
        } catch (error) {
          const failure = this.explain(error, operation, traceId);
          outcome = failure.code;
          throw failure;
        } finally {
          const { action, arguments: input } = operation;
          this.audit.record({
            peer,
            method,
            name,
            action,
            arguments: input,
            outcome,
            seconds: secondsSince(start),
            traceId,
          });
        }
      },
    );
  }

  private async admitted<T>({ caller }: Peer, work: () => Promise<T>): Promise<T> {
    this.admission.enter(caller);
    try {
      await this.admission.requireAllowance(caller);
      return await work();
    } finally {
      this.admission.leave(caller);
    }
  }

  private authorise(operation: Operation): void {
    if (this.permissions.allows(operation.peer.caller, operation)) return;
    countRefusal('forbidden');
    throw this.permissions.refusal(operation.peer.caller, operation);
  }

  private start(operation: Operation, traceId: string): RunningCall {
    return new RunningCall(operation, operation.timeoutMs ?? this.settings.TOOL_TIMEOUT, traceId);
  }

  private refuseUnknown(call: ToolCall): Promise<never> {
    const unknown = new DevtoolsError(
      'not_found',
      `Unknown tool: ${call.name.slice(0, 100)}. List the tools to see what there is.`,
    );
    return this.govern({ ...call, method: 'tools/call', names: ['unknown'] }, () => Promise.reject(unknown));
  }

  private explain(error: unknown, operation: Operation, traceId: string): DevtoolsError {
    const failure = expectedFailure(error);
    if (failure) return failure;
    this.log.error({ err: error, tool: operation.names[0], trace_id: traceId }, 'A call failed unexpectedly');
    return fault(error, operation, traceId);
  }
}

function actionOf(tool: Tool, input: Record<string, unknown>): string | undefined {
  const action = tool.action?.(input) ?? (tool.actionArgument && input[tool.actionArgument]);
  return typeof action === 'string' ? action : undefined;
}
