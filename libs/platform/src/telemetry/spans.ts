import { randomUUID } from 'node:crypto';
import {
  type Attributes,
  context,
  isSpanContextValid,
  propagation,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';
import { DevtoolsError } from '../errors/index.ts';

const KINDS = { server: SpanKind.SERVER, client: SpanKind.CLIENT, internal: SpanKind.INTERNAL };
const tracer = trace.getTracer('mcp-devtools');

export interface SpanDescription {
  name: string;
  kind?: keyof typeof KINDS;
  attributes?: Attributes;
  /** Holds the `traceparent` of another process. Without it, the parent is the active span. */
  remoteParent?: object;
}

export function inSpan<T>(description: SpanDescription, work: (span: Span) => Promise<T>): Promise<T> {
  const { name, kind = 'internal', attributes, remoteParent } = description;
  const parent = remoteParent ? propagation.extract(ROOT_CONTEXT, remoteParent) : context.active();
  const span = tracer.startSpan(name, { kind: KINDS[kind], attributes }, parent);
  // With tracing off there is no context to carry, and this is on the path of every call.
  if (!isSpanContextValid(span.spanContext())) return work(span);

  return context.with(trace.setSpan(parent, span), async () => {
    try {
      return await work(span);
    } catch (error) {
      // The code alone: a message can quote the caller's data.
      span.setAttribute('error.type', error instanceof DevtoolsError ? error.code : 'internal');
      span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.end();
    }
  });
}

/** The headers that continue the active trace in another process. */
export function traceHeaders(): Record<string, string> {
  const headers: Record<string, string> = {};
  propagation.inject(propagation.deleteBaggage(context.active()), headers);
  return headers;
}

/** An id that ties a call's log lines together, whether or not traces are exported. */
export function traceIdOf(span: Span, traceparent?: unknown): string {
  if (isSpanContextValid(span.spanContext())) return span.spanContext().traceId;
  const given = typeof traceparent === 'string' ? /^00-([\da-f]{32})-/.exec(traceparent)?.[1] : undefined;
  return given ?? randomUUID().replaceAll('-', '');
}
