import { freePort, startUpstream } from '@devtools/testing';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { gatewayForTest, logsOf } from '../support/gateway.ts';
import { lookUp, npmUpstreamForTest } from '../support/npm-upstream.ts';

describe.each(inject('shapes'))('telemetry (%s)', (shape) => {
  test("one trace runs from the client's traceparent to the upstream request", async () => {
    const [traceId, clientSpanId] = ['1a'.repeat(16), '2b'.repeat(8)];
    const registry = await npmUpstreamForTest();
    const collector = await startUpstream(() => ({ json: {} }));
    onTestFinished(() => collector.stop());
    const env = {
      NPM_CONFIG_REGISTRY: registry.url,
      OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_BSP_SCHEDULE_DELAY: '50',
    };
    const platform = await gatewayForTest({ shape, domains: ['registry'], env });
    const [name, input] = lookUp('web');
    await (
      await platform.connect()
    ).sdk.callTool({ name, arguments: input, _meta: { traceparent: `00-${traceId}-${clientSpanId}-01` } });

    const [, upstreamTraceId, upstreamParent] = String(registry.requests[0]!.headers.traceparent).split('-');
    expect(upstreamTraceId).toBe(traceId);
    const rpc = 'devtools.registry.v1.RegistryService/SearchPackages';
    const overGrpc = [
      ['gateway', rpc],
      ['registry', rpc],
      ['registry', 'GET npm'],
    ];
    await vi.waitFor(() => {
      expect(ancestry(collector.requests, upstreamParent)).toEqual([
        clientSpanId,
        ['gateway', 'tools/call search_packages'],
        ...(shape === 'services' ? overGrpc : [['gateway', 'GET npm']]),
      ]);
      expect(logsOf(platform, 'tools/call')).toMatchObject([{ trace_id: traceId }]);
    }, 20_000);
  });

  test('metrics count calls by tool and outcome, and take no label from a caller', async () => {
    const port = await freePort();
    const platform = await gatewayForTest({ shape, env: { METRICS_PORT: String(port) } });
    const client = await platform.connect({ kind: '1.x' });
    await client.call('think', { thought: 'hm' });
    await client.call('think');
    await expect(client.call('made_up_name')).rejects.toThrow();

    const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
    const counts = metrics.split('\n').filter((line) => /^mcp_server_operation_duration\w*_count/.test(line));
    expect(counts).toEqual([
      expect.stringMatching(/mcp_method_name="tools\/call",gen_ai_tool_name="think"} 1$/),
      expect.stringMatching(/gen_ai_tool_name="think",error_type="tool_error",code="invalid_argument"} 1$/),
      expect.stringMatching(/gen_ai_tool_name="unknown".* 1$/),
    ]);
    expect(metrics).not.toContain('made_up_name');
  });
});

/** From the root's parent id down to the span, as [process, span name]. */
function ancestry(exports: { body: Buffer }[], spanId?: string): unknown[] {
  for (const { resource, scopeSpans } of exports.flatMap(({ body }) => JSON.parse(body.toString()).resourceSpans)) {
    const span = scopeSpans.flatMap(({ spans }) => spans).find((candidate) => candidate.spanId === spanId);
    const service = resource.attributes.find(({ key }) => key === 'service.name').value.stringValue;
    if (span) return [...ancestry(exports, span.parentSpanId), [service.replace('mcp-devtools-', ''), span.name]];
  }
  return [spanId];
}
