import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '@devtools/testing';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { CHART, example, Namespace, PATIENTLY, template } from './support/kube.ts';

/** Group, version and kind of what other projects define. */
const FOREIGN_KINDS = [
  ['gateway.networking.k8s.io', 'v1', 'HTTPRoute'],
  ['monitoring.coreos.com', 'v1', 'ServiceMonitor'],
  ['monitoring.coreos.com', 'v1', 'PrometheusRule'],
  ['keda.sh', 'v1alpha1', 'ScaledObject'],
  ['keda.sh', 'v1alpha1', 'TriggerAuthentication'],
  ['postgresql.cnpg.io', 'v1', 'Cluster'],
] as const;

const namespace = new Namespace();
const standIns: string[] = [];

// Where the cluster lacks the real definition, one that accepts any content takes its place.
beforeAll(async () => {
  await namespace.create();
  const installed = await namespace.kubectl('get', 'crds', '--output=name');
  for (const [group, version, kind] of FOREIGN_KINDS) {
    const plural = `${kind.toLowerCase()}s`;
    const name = `${plural}.${group}`;
    if (installed.includes(`/${name}\n`)) continue;
    const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
    await namespace.apply({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name, annotations: { 'api-approved.kubernetes.io': 'unapproved, a stand-in for tests' } },
      spec: {
        group,
        scope: 'Namespaced',
        names: { kind, plural },
        versions: [{ name: version, served: true, storage: true, schema }],
      },
    });
    standIns.push(`crd/${name}`);
  }
  for (const [group, , kind] of FOREIGN_KINDS) {
    await vi.waitFor(() => namespace.kubectl('get', `${kind.toLowerCase()}s.${group}`), PATIENTLY);
  }
});

afterAll(async () => {
  if (standIns.length > 0) await namespace.kubectl('delete', ...standIns);
  await namespace.delete();
});

async function dryRun(values: object, ...flags: string[]) {
  const manifests = await template(values, '--namespace', namespace.name, ...flags);
  return namespace.apply(manifests, '--server-side', '--dry-run=server', '--warnings-as-errors');
}

test.each(readdirSync(join(CHART, 'examples')))('examples/%s passes a server-side dry run', async (name) => {
  expect(await dryRun({}, example(name))).toContain('deployment.apps/mcp-devtools-gateway');
});

test('so do the values for kind and minikube', async () => {
  expect(await dryRun({}, '--values', join(ROOT, 'deploy/local/values.yaml'))).toContain(
    'service/mcp-devtools-gateway',
  );
});

test('and the longest name', async () => {
  expect(await dryRun({ fullnameOverride: 'a'.repeat(53) }, example('production.yaml'))).toContain(
    'dashboard-overview',
  );
});

test('the dry run would catch a pod that breaks `restricted`', async () => {
  await expect(dryRun({ memory: { podSecurityContext: { runAsUser: 0 } } })).rejects.toThrow(
    'would violate PodSecurity',
  );
});
