import type { Panel } from './layout.ts';
import { orZero, percentile, perSecond, series } from './queries.ts';

const UPSTREAM = 'devtools_upstream_duration';
const CONVERSION = 'devtools_documents_conversion_duration';

function requestsOf(component: string): string {
  return perSecond(`${UPSTREAM}_count`, 'upstream, outcome', `component="${component}"`);
}

function methodLatency(service: string): Panel {
  const query = percentile(95, 'rpc_server_call_duration', 'method', `service="${service}"`);
  return { title: 'Latency by method, 95th percentile', unit: 's', query, legend: ['method'] };
}

export const DOMAIN_ROWS: Record<string, Panel[]> = {
  Registry: [
    { title: 'Requests by registry', unit: 'reqps', query: requestsOf('registry'), legend: ['upstream', 'outcome'] },
    methodLatency('registry'),
  ],
  Search: [
    {
      title: 'Attempts by provider',
      description: 'A provider that fails gives way to the next, so one search can make several attempts.',
      unit: 'reqps',
      query: perSecond('devtools_search_attempts_total', 'provider, outcome'),
      legend: ['provider', 'outcome'],
    },
    methodLatency('search'),
  ],
  Fetch: [
    { title: 'Requests to sites', unit: 'reqps', query: requestsOf('fetch'), legend: ['upstream', 'outcome'] },
    {
      title: 'Conversion, 95th percentile',
      unit: 's',
      query: percentile(95, 'devtools_fetch_conversion_duration', 'component'),
      legend: ['component'],
    },
    methodLatency('fetch'),
  ],
  Memory: [
    {
      title: 'Facts written',
      unit: 'ops',
      query: perSecond('devtools_memory_facts_total', 'kind, change'),
      legend: ['kind', 'change'],
    },
    {
      title: 'Searches',
      unit: 'reqps',
      query: perSecond('devtools_memory_searches_total', 'outcome'),
      legend: ['outcome'],
    },
    {
      title: 'Transactions, 95th percentile',
      unit: 's',
      query: percentile(95, 'devtools_memory_transaction_duration', 'mode'),
      legend: ['mode'],
    },
    methodLatency('memory'),
  ],
  Documents: [
    {
      title: 'Conversions',
      unit: 'ops',
      query: perSecond(`${CONVERSION}_count`, 'engine, format, outcome'),
      legend: ['engine', 'format', 'outcome'],
    },
    {
      title: 'Conversion, 95th percentile',
      unit: 's',
      query: percentile(95, CONVERSION, 'engine'),
      legend: ['engine'],
    },
    {
      title: 'Pages',
      unit: 'ops',
      query: orZero(perSecond('devtools_documents_pages_total', 'engine')),
      legend: ['engine'],
    },
    {
      title: 'Results by source',
      unit: 'ops',
      query: perSecond('devtools_documents_results_total', 'source'),
      legend: ['source'],
    },
  ],
  'Document capacity': [
    { title: 'Jobs running or waiting', unit: 'short', query: series('devtools_documents_jobs'), legend: ['pod'] },
    {
      title: 'Stored files and results',
      unit: 'bytes',
      query: `max by (namespace) (${series('devtools_documents_stored')})`,
      legend: ['namespace'],
    },
    {
      title: 'Workers ended',
      unit: 'ops',
      query: orZero(perSecond('devtools_documents_worker_exits_total', 'reason')),
      legend: ['reason'],
    },
    {
      title: 'Fallbacks',
      description: 'Docling failed, and the built-in engine ran in its place.',
      unit: 'ops',
      query: orZero(perSecond('devtools_documents_fallbacks_total', 'namespace')),
      legend: ['namespace'],
    },
  ],
};
