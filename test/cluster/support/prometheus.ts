import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '@devtools/testing';
import { parse } from 'yaml';
import { startFixture } from './fixtures.ts';
import { type Manifest, type Namespace, render } from './kube.ts';

const RBAC = 'rbac.authorization.k8s.io';

/** A real Prometheus that scrapes what the chart's ServiceMonitor describes. */
export async function startPrometheus(namespace: Namespace) {
  const metadata = { name: 'prometheus' };
  await namespace.apply([
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'Role',
      metadata,
      rules: [{ apiGroups: [''], resources: ['services', 'endpoints', 'pods'], verbs: ['get', 'list', 'watch'] }],
    },
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'RoleBinding',
      metadata,
      roleRef: { apiGroup: RBAC, kind: 'Role', ...metadata },
      subjects: [{ kind: 'ServiceAccount', namespace: namespace.name, ...metadata }],
    },
  ]);
  const manifests = await render({ monitoring: { serviceMonitor: { enabled: true } } });
  const job = scrapeJob(
    manifests.find(({ kind }) => kind === 'ServiceMonitor'),
    namespace.name,
  );
  const { image } = parse(readFileSync(join(ROOT, 'deploy/compose/compose.yaml'), 'utf8'), { merge: true }).services
    .prometheus;
  const fixture = await startFixture(namespace, {
    ...metadata,
    port: 9090,
    serviceAccountName: metadata.name,
    files: { 'prometheus.yaml': JSON.stringify({ global: { scrape_interval: '3s' }, scrape_configs: [job] }) },
    container: { image, args: ['--config.file=/files/prometheus.yaml', '--storage.tsdb.path=/tmp/data'] },
  });

  /** The series that have a value, with NaN counted as none. */
  async function query(expression: string): Promise<Record<string, string>[]> {
    const response = await fetch(`${fixture.url}/api/v1/query?query=${encodeURIComponent(expression)}`);
    const { data, error }: Manifest = await response.json();
    if (error) throw new Error(`${expression}: ${error}`);
    return data.result.flatMap(({ metric, value }: Manifest) => (value[1] === 'NaN' ? [] : metric));
  }
  return { ...fixture, query };
}

/** What the Prometheus Operator makes of a ServiceMonitor. */
function scrapeJob({ spec }: Manifest, namespace: string) {
  const [{ port, honorLabels, relabelings }] = spec.endpoints;
  const label = Object.entries(spec.selector.matchLabels)
    .map((entry) => entry.join('='))
    .join();
  return {
    job_name: 'service-monitor',
    honor_labels: honorLabels,
    kubernetes_sd_configs: [
      { role: 'endpoints', namespaces: { names: [namespace] }, selectors: [{ role: 'endpoints', label }] },
    ],
    relabel_configs: [
      { action: 'keep', source_labels: ['__meta_kubernetes_endpoint_port_name'], regex: port },
      { source_labels: ['__meta_kubernetes_namespace'], target_label: 'namespace' },
      { source_labels: ['__meta_kubernetes_service_name'], target_label: 'service' },
      { source_labels: ['__meta_kubernetes_pod_name'], target_label: 'pod' },
      ...relabelings.map(({ sourceLabels, targetLabel, ...rest }: Manifest) => ({
        ...rest,
        source_labels: sourceLabels,
        target_label: targetLabel,
      })),
    ],
  };
}
