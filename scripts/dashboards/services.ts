import type { Dashboard } from '@grafana/grafana-foundation-sdk/dashboard';
import { DOMAIN_ROWS } from './domain-rows.ts';
import { dashboard } from './layout.ts';
import { percentile, perSecond, series, share } from './queries.ts';

const SENT = 'rpc_client_call_duration';
const UPSTREAM = 'devtools_upstream_duration';
const LOOKUPS = 'devtools_cache_lookups_total';

export function services(): Dashboard {
  return dashboard('Services and upstreams', {
    gRPC: [
      {
        title: 'Calls by method',
        unit: 'reqps',
        query: perSecond(`${SENT}_count`, 'service, method'),
        legend: ['service', 'method'],
      },
      {
        title: 'Faults by service',
        description: 'As the gateway sees them, so a service that cannot be reached counts.',
        unit: 'percentunit',
        query: share(`${SENT}_count`, 'service', 'outcome=~"internal|unavailable|deadline_exceeded"'),
        legend: ['service'],
      },
      { title: 'Latency, 95th percentile', unit: 's', query: percentile(95, SENT, 'service'), legend: ['service'] },
      {
        title: 'Calls by pod',
        description: 'The replicas of a service should be level.',
        unit: 'reqps',
        query: perSecond('rpc_server_call_duration_count', 'pod'),
        legend: ['pod'],
      },
    ],
    Caches: [
      {
        title: 'Hit rate',
        description: 'Look-ups that needed no request of their own.',
        unit: 'percentunit',
        query: share(LOOKUPS, 'cache', 'outcome=~"hit|merged"'),
        legend: ['cache'],
      },
      {
        title: 'Look-ups by outcome',
        description: '`stale` means that the upstream failed and its last answer was served.',
        unit: 'ops',
        query: perSecond(LOOKUPS, 'cache, outcome'),
        legend: ['cache', 'outcome'],
      },
      {
        title: 'Pods connected to Redis',
        unit: 'percentunit',
        query: `avg by (component) (${series('devtools_redis_connected')})`,
        legend: ['component'],
      },
    ],
    Upstreams: [
      { title: 'Requests', unit: 'reqps', query: perSecond(`${UPSTREAM}_count`, 'upstream'), legend: ['upstream'] },
      {
        title: 'Failures',
        description: 'No answer, 429 or 5xx.',
        unit: 'percentunit',
        query: share(`${UPSTREAM}_count`, 'upstream', 'outcome=~"failed|429|5xx"'),
        legend: ['upstream'],
      },
      {
        title: 'Time to headers, 95th percentile',
        unit: 's',
        query: percentile(95, UPSTREAM, 'upstream'),
        legend: ['upstream'],
      },
      {
        title: 'Quota left',
        description: 'The lowest that any pod was last told.',
        unit: 'short',
        query: `min by (upstream) (${series('devtools_upstream_quota_remaining')})`,
        legend: ['upstream'],
      },
    ],
    ...DOMAIN_ROWS,
  });
}
