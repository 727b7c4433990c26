import type { Dashboard } from '@grafana/grafana-foundation-sdk/dashboard';
import { dashboard } from './layout.ts';
import { orZero, percentile, perSecond, series, share } from './queries.ts';

const DURATION = 'mcp_server_operation_duration';
const CALLS = `${DURATION}_count`;
const TOOL = 'gen_ai_tool_name';
const FAULTS = 'code=~"internal|unavailable|deadline_exceeded"';
const FAULTS_MEAN = 'Calls that failed through no fault of the caller: internal, unavailable or past their deadline.';

export function overview(): Dashboard {
  return dashboard('Overview', {
    Now: [
      { title: 'Calls', unit: 'reqps', query: perSecond(CALLS, '') },
      { title: 'Faults', description: FAULTS_MEAN, unit: 'percentunit', query: share(CALLS, '', FAULTS) },
      { title: 'Latency, 95th percentile', unit: 's', query: percentile(95, DURATION, '') },
      { title: 'Calls in flight', unit: 'short', query: `sum(${series('devtools_calls_in_flight')})` },
      { title: 'SSE and WebSocket connections', unit: 'short', query: `sum(${series('devtools_connections_open')})` },
    ],
    Traffic: [
      { title: 'Calls by tool', unit: 'reqps', query: perSecond(CALLS, TOOL), legend: [TOOL] },
      {
        title: 'Refusals',
        description: 'Requests turned away before any work: sign-in, policy, rate limit, overload or size.',
        unit: 'reqps',
        query: orZero(perSecond('devtools_refusals_total', 'reason')),
        legend: ['reason'],
      },
    ],
    Errors: [
      {
        title: 'Faults by tool',
        description: FAULTS_MEAN,
        unit: 'percentunit',
        query: share(CALLS, TOOL, FAULTS),
        legend: [TOOL],
      },
      {
        title: 'All errors by tool and code',
        unit: 'reqps',
        query: orZero(perSecond(CALLS, `${TOOL}, code`, 'code!=""')),
        legend: [TOOL, 'code'],
      },
    ],
    Latency: [50, 95, 99].map((rank) => ({
      title: `${rank}th percentile by tool`,
      unit: 's',
      query: percentile(rank, DURATION, TOOL),
      legend: [TOOL],
    })),
    Pods: [
      { title: 'Answering', unit: 'short', query: `sum by (component) (${series('up')})`, legend: ['component'] },
      { title: 'CPU cores', unit: 'short', query: perSecond('process_cpu_time_total', 'pod'), legend: ['pod'] },
      { title: 'Memory', unit: 'bytes', query: series('process_memory_usage'), legend: ['pod'] },
      {
        title: 'Event loop delay, 99th percentile',
        unit: 's',
        query: series('nodejs_eventloop_delay_p99'),
        legend: ['pod'],
      },
    ],
  });
}
