import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, temporaryFolder } from '@devtools/testing';
import { expect, test } from 'vitest';
import { type Manifest, render, run } from './support/kube.ts';

const APPS = ['gateway', 'registry', 'search', 'fetch', 'memory', 'documents'];
const CALLS = 'mcp_server_operation_duration';
const UPSTREAM = 'devtools_upstream_duration_count';
const [STEADY, RARE, IDLE] = ['0+60x40', '0+1x40', '5+0x40'];

type Series = [metric: string, labels: string, values: string];

function everyAppBut(down = ''): Series[] {
  return APPS.map((app) => ['up', `component="${app}"`, app === down ? '0+0x40' : '1+0x40']);
}

function latency(tool: string, withinTenSeconds: string): Series[] {
  const buckets = { 10: withinTenSeconds, 30: STEADY, '+Inf': STEADY };
  return Object.entries(buckets).map(([le, values]) => [
    `${CALLS}_bucket`,
    `gen_ai_tool_name="${tool}",le="${le}"`,
    values,
  ]);
}

/** For each alert, half an hour that must raise it, and one that comes close and must not. */
const CASES: Record<string, { raises: Series[]; quiet: Series[]; labels?: object }> = {
  McpDevtoolsAppDown: {
    raises: everyAppBut('memory'),
    quiet: [...everyAppBut(), ['up', 'component="memory",pod="second"', '0+0x40']],
    labels: { component: 'memory', severity: 'critical' },
  },
  McpDevtoolsToolFailing: {
    raises: [[`${CALLS}_count`, 'gen_ai_tool_name="memory",code="unavailable"', STEADY]],
    quiet: [
      [`${CALLS}_count`, 'gen_ai_tool_name="memory",code="invalid_argument"', STEADY],
      [`${CALLS}_count`, 'gen_ai_tool_name="shadcn",code="unavailable"', RARE],
    ],
    labels: { gen_ai_tool_name: 'memory' },
  },
  McpDevtoolsToolSlow: {
    raises: latency('memory', '0+30x40'),
    quiet: [...latency('memory', '0+57x40'), ...latency('process_document', RARE)],
    labels: { gen_ai_tool_name: 'memory' },
  },
  McpDevtoolsOverloaded: {
    raises: [['devtools_refusals_total', 'reason="overloaded"', STEADY]],
    quiet: [['devtools_refusals_total', 'reason="rate_limited"', STEADY]],
  },
  McpDevtoolsEventLoopBlocked: {
    raises: [['nodejs_eventloop_delay_p99', 'pod="a"', '0.8+0x40']],
    quiet: [['nodejs_eventloop_delay_p99', 'pod="a"', '0+0x27 5 0+0x10']],
    labels: { pod: 'a' },
  },
  McpDevtoolsRedisUnreachable: {
    raises: [['devtools_redis_connected', 'pod="a"', '0+0x40']],
    quiet: [['devtools_redis_connected', 'pod="a"', '1+0x27 0+0x10']],
  },
  McpDevtoolsUpstreamFailing: {
    raises: [[UPSTREAM, 'upstream="npm",outcome="5xx"', STEADY]],
    quiet: [
      [UPSTREAM, 'upstream="npm",outcome="4xx"', STEADY],
      [UPSTREAM, 'upstream="web",outcome="5xx"', STEADY],
    ],
    labels: { upstream: 'npm' },
  },
  McpDevtoolsQuotaLow: {
    raises: [
      ['devtools_upstream_quota_remaining', 'pod="a",upstream="brave"', IDLE],
      [UPSTREAM, 'pod="a",upstream="brave"', RARE],
    ],
    quiet: [
      ['devtools_upstream_quota_remaining', 'pod="a",upstream="brave"', IDLE],
      [UPSTREAM, 'pod="a",upstream="brave"', IDLE],
    ],
    labels: { upstream: 'brave' },
  },
  McpDevtoolsDoclingFailing: {
    raises: [['devtools_documents_fallbacks_total', 'pod="a"', RARE]],
    quiet: [['devtools_documents_fallbacks_total', 'pod="a"', IDLE]],
  },
};

async function ruleFile(alerts: object = {}) {
  const manifests = await render({ monitoring: { alerts: { enabled: true, ...alerts } } }, '--namespace=tools');
  return manifests.find(({ kind }) => kind === 'PrometheusRule').spec;
}

function scenario(alert: string, series: Series[], labels?: object) {
  const all = {
    alertname: alert,
    alertstate: 'firing',
    namespace: 'tools',
    severity: 'warning',
    team: 'platform',
    ...labels,
  };
  const expected = `ALERTS{${Object.entries(all)
    .map(([name, value]) => `${name}="${value}"`)
    .join()}}`;
  return {
    interval: '1m',
    input_series: series.map(([metric, own, values]) => ({
      series: `${metric}{job="mcp-devtools",namespace="tools",${own}}`,
      values,
    })),
    promql_expr_test: [
      {
        expr: `ALERTS{alertname="${alert}",alertstate="firing"}`,
        eval_time: '30m',
        exp_samples: labels ? [{ labels: expected, value: 1 }] : [],
      },
    ],
  };
}

test('promtool sees each alert fire when it should, and only then', async ({ onTestFinished }) => {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const tests = Object.entries(CASES).flatMap(([alert, { raises, quiet, labels = {} }]) => [
    scenario(alert, raises, labels),
    scenario(alert, quiet),
  ]);
  writeFileSync(join(folder, 'rules.yaml'), JSON.stringify(await ruleFile({ alertLabels: { team: 'platform' } })));
  writeFileSync(join(folder, 'tests.yaml'), JSON.stringify({ rule_files: ['rules.yaml'], tests }));

  expect(await run('promtool', ['test', 'rules', join(folder, 'tests.yaml')])).toContain('SUCCESS');
});

test('each alert has a case above, and links to its entry in the runbook', async () => {
  const [{ rules }] = (await ruleFile({ runbookUrl: 'https://docs.example.com/runbook' })).groups;
  const runbook = readFileSync(join(ROOT, 'docs/runbook.md'), 'utf8');

  expect(rules.map(({ alert }: Manifest) => alert)).toEqual(Object.keys(CASES));
  for (const { alert, annotations } of rules) {
    expect(annotations.runbook_url).toBe(`https://docs.example.com/runbook#${alert.toLowerCase()}`);
    expect(runbook).toContain(`\n### ${alert}\n`);
  }
});

test('an alert can be left out', async () => {
  expect(JSON.stringify(await ruleFile({ disabled: ['McpDevtoolsQuotaLow'] }))).not.toContain('QuotaLow');
});
