import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSettings, SETTING_GROUPS } from '@devtools/platform/config';
import { ROOT, temporaryFolder } from '@devtools/testing';
import { describe, expect, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import {
  appEnv,
  CHART,
  COMPONENT,
  envOf,
  example,
  find,
  type Manifest,
  render,
  run,
  template,
} from './support/kube.ts';

const EVERYTHING = { docling: { enabled: true, keda: { enabled: true } }, searxng: { enabled: true } };

function podsOf(manifests: Manifest[]): Manifest[] {
  return manifests.flatMap((manifest) => (manifest.kind === 'Pod' ? manifest : (manifest.spec?.template ?? [])));
}

function megabytesIn(quantity: string) {
  return Number.parseInt(quantity) * (quantity.endsWith('Gi') ? 1024 : 1);
}

test('passes `helm lint`, and has the version of the product', async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

  expect(await run('helm', ['lint', '--strict', CHART])).toContain('0 chart(s) failed');
  expect(parse(readFileSync(join(CHART, 'Chart.yaml'), 'utf8'))).toMatchObject({ version, appVersion: version });
});

test('renders the same every time, with no Secret', async () => {
  const first = await template(EVERYTHING, example('production.yaml'));

  expect(await template(EVERYTHING, example('production.yaml'))).toBe(first);
  expect(first).not.toContain('kind: Secret');
});

test('a sync cannot wait for ever on a Job that does not start', async () => {
  expect(find(await render(), 'Job', 'create-secrets').spec.activeDeadlineSeconds).toBeGreaterThan(0);
});

test('a registry, pull secrets, a proxy and a CA bundle reach every container', async () => {
  const pods = podsOf(await render(EVERYTHING, example('corporate-network.yaml')));

  expect(pods).toHaveLength(14);
  for (const { spec } of pods) {
    expect(spec.imagePullSecrets).toEqual([{ name: 'image-mirror' }]);
    expect(spec.volumes).toContainEqual({ name: 'ca-bundle', configMap: { name: 'corporate-ca' } });
    for (const container of [...(spec.initContainers ?? []), ...spec.containers]) {
      expect(container.image).toMatch(/^images\.example\.com\/mirror\//);
      expect(container.volumeMounts).toContainEqual({ name: 'ca-bundle', mountPath: '/etc/ca-bundle', readOnly: true });
      expect(envOf(container)).toMatchObject({
        HTTPS_PROXY: 'http://proxy.example.com:3128',
        NO_PROXY: 'localhost,127.0.0.1,.svc,.cluster.local,repo.example.com',
        NODE_EXTRA_CA_CERTS: '/etc/ca-bundle/ca.crt',
        SSL_CERT_FILE: '/etc/ca-bundle/ca.crt',
      });
    }
  }
});

test("SearXNG's own settings get the proxy, from a Secret too", async ({ onTestFinished }) => {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const searxng = { enabled: true, settings: { outgoing: { request_timeout: 5 } } };
  const manifests = await render({ searxng, proxy: { existingSecret: 'proxy' } });
  const { initContainers, containers } = find(manifests, 'Deployment', 'searxng').spec.template.spec;
  const [{ command, args, volumeMounts }] = initContainers;
  // One file for each volume.
  function fileAt(path: string, mounts: Manifest[]) {
    return join(folder, mounts.find(({ mountPath }) => path === `${mountPath}/settings.yml`).name);
  }
  const proxy = 'http://ci:password@127.0.0.1:9';

  writeFileSync(join(folder, 'settings'), find(manifests, 'ConfigMap', 'searxng').data['settings.yml']);
  execFileSync(process.execPath, [...command.slice(1), ...args.map((path: string) => fileAt(path, volumeMounts))], {
    env: { HTTPS_PROXY: proxy },
  });

  expect(parse(readFileSync(fileAt('/etc/searxng/settings.yml', containers[0].volumeMounts), 'utf8'))).toMatchObject({
    search: { formats: ['html', 'json'] },
    outgoing: { request_timeout: 5, proxies: { 'all://': [proxy] } },
  });
});

test('every variable of an app is a setting of the product, with a value that it accepts', async () => {
  const settings = Object.values(SETTING_GROUPS).flatMap((group) => Object.keys(group));
  const oidc = {
    audiences: ['a', 'b'],
    jwksUrl: 'https://login.example.com/keys',
    scopes: ['mcp'],
    clientId: 'console',
  };
  const gateway = { endpointPath: '/agents', disabledTools: ['shadcn'] };
  const limits = { maxCallsInFlight: 2_000_000 };
  const manifests = await render(
    { ...EVERYTHING, auth: { oidc }, gateway, limits, audit: { enabled: false }, plugins: { 'a.ts': '' } },
    example('production.yaml'),
  );

  for (const app of ['gateway', 'registry', 'search', 'fetch', 'memory', 'documents']) {
    const env = appEnv(manifests, app);
    expect(
      Object.keys(env).filter((name) => !settings.includes(name) && !/^(OTEL_|HOME$|POD_NAME$)/.test(name)),
    ).toEqual([]);
    expect(() => parseSettings(env)).not.toThrow();
  }
  expect(parseSettings(appEnv(manifests, 'gateway'))).toMatchObject({
    MCP_BASE_URL: 'https://mcp.example.com',
    OAUTH_AUDIENCE: ['a', 'b'],
    OAUTH_REQUIRED_GROUP: 'engineering',
    MAX_CALLS_IN_FLIGHT: 2_000_000,
    AUDIT_LOG: false,
  });
  expect(appEnv(manifests, 'gateway')).not.toHaveProperty('DEVTOOLS_AUTH_TOKEN');
});

test.each(['tools.prod', 'a'.repeat(53)])('the release %s gives every Service a valid name', async (release) => {
  const manifests = await run('helm', ['template', release, CHART, example('docling-gpu.yaml')]);
  const names = [...manifests.matchAll(/^kind: Service\nmetadata:\n {2}name: (.+)$/gm)].map(([, name]) => name!);

  expect(new Set(names).size).toBe(11);
  expect(names.filter((name) => !/^[a-z][a-z\d-]{0,61}[a-z\d]$/.test(name))).toEqual([]);
});

test("a label that Prometheus selects replaces the chart's own, but a pod keeps those that select it", async () => {
  const labels = { 'app.kubernetes.io/instance': 'prometheus' };
  const values = { monitoring: { serviceMonitor: { enabled: true, labels } }, podDefaults: { podLabels: labels } };
  const documents = parseAllDocuments(await template(values));
  const manifests = documents.flatMap((document) => document.toJS() ?? []);

  expect(documents.flatMap(({ errors }) => errors)).toEqual([]);
  expect(find(manifests, 'ServiceMonitor', 'metrics').metadata.labels).toMatchObject(labels);
  for (const { metadata } of podsOf(manifests)) expect(metadata.labels).not.toMatchObject(labels);
});

test("Argo CD is told to keep PostgreSQL's volume, and is given a route that does not drift", async () => {
  const httpRoute = { enabled: true, host: 'mcp.example.com', parentRefs: [{ name: 'public' }] };
  const manifests = await render({ httpRoute });
  const [{ metadata }] = find(manifests, 'StatefulSet', 'postgresql').spec.volumeClaimTemplates;

  expect(metadata.annotations['argocd.argoproj.io/sync-options']).toBe('Prune=false,Delete=false');
  expect(find(manifests, 'HTTPRoute', 'gateway').spec.parentRefs).toEqual([
    { group: 'gateway.networking.k8s.io', kind: 'Gateway', name: 'public' },
  ]);
});

test('a service that is off leaves nothing behind, nor does PostgreSQL once nothing needs it', async () => {
  const manifests = await template({ memory: { enabled: false }, documents: { enabled: false } });

  expect(manifests).not.toMatch(/mcp-devtools-(memory|documents|postgresql)|DEVTOOLS_MEMORY_ADDR/);
});

test("an app's values beat the defaults, even to turn something off", async () => {
  const appDefaults = { autoscaling: { enabled: true }, env: { A: 'all', B: 'all' } };
  const manifests = await render({ appDefaults, memory: { autoscaling: { enabled: false }, env: { B: 'own' } } });

  expect(find(manifests, 'Deployment', 'search').spec).not.toHaveProperty('replicas');
  expect(find(manifests, 'Deployment', 'memory').spec.replicas).toBe(1);
  expect(find(manifests, 'HorizontalPodAutoscaler', 'memory')).toBeUndefined();
  expect(appEnv(manifests, 'memory')).toMatchObject({ A: 'all', B: 'own' });
  expect(appEnv(manifests, 'documents')).toMatchObject({ A: 'all', B: 'all' });
});

test('a setting in config.yaml is not hidden by a variable that the chart sets by default', async () => {
  const manifests = await render({ config: { settings: { MCP_TOOLSETS: ['core', 'files'] } } });

  expect(appEnv(manifests, 'gateway')).not.toHaveProperty('MCP_TOOLSETS');
  expect(find(manifests, 'ConfigMap', 'config').data['gateway.yaml']).toContain('MCP_TOOLSETS');
});

test('only the registry service is given, and restarted for, the credentials of registries', async () => {
  const registry = { env: { T: { secretKeyRef: { name: 'mirror', key: 'token' } } } };
  const [before, after] = [
    await render({ registry }),
    await render({ registry, config: { registries: [{ url: 'https://a.example/', token: '${T}' }] } }),
  ];
  const files = Object.entries<string>(find(after, 'ConfigMap', 'config').data);
  const restarted = podsOf(after).filter((pod, index) => JSON.stringify(pod) !== JSON.stringify(podsOf(before)[index]));

  expect(files.filter(([, content]) => content.includes('${T}')).map(([name]) => name)).toEqual(['registry.yaml']);
  expect(restarted.map(({ metadata }) => metadata.labels[COMPONENT])).toEqual(['registry']);
});

test('a memory limit leaves room for every parser to reach its own cap', async () => {
  const manifests = await render();
  const { DOCUMENT_WORKERS, DOCUMENT_WORKER_MEMORY } = parseSettings();
  // In megabytes. The worker pools of fetch and registry have no settings.
  const parsers = {
    documents: (DOCUMENT_WORKERS + 1) * DOCUMENT_WORKER_MEMORY,
    fetch: 4 * 768,
    registry: 2 * (768 + 256),
  };

  for (const [app, megabytes] of Object.entries(parsers)) {
    const { requests, limits } = find(manifests, 'Deployment', app).spec.template.spec.containers[0].resources;
    expect(megabytesIn(limits.memory), app).toBeGreaterThanOrEqual(megabytes + megabytesIn(requests.memory));
  }
});

describe('Docling', () => {
  async function worker(name: string) {
    const manifests = await render({ podDefaults: { nodeSelector: { pool: 'general' } } }, example(name));
    return find(manifests, 'Deployment', 'docling-worker').spec;
  }

  test('on GPUs leaves the general pool, and lets KEDA own its replicas', async () => {
    const { replicas, template: pod } = await worker('docling-gpu.yaml');

    expect(replicas).toBeUndefined();
    expect(pod.spec.nodeSelector).toEqual({ 'nvidia.com/gpu.present': 'true' });
    expect(pod.spec).toMatchObject({
      runtimeClassName: 'nvidia',
      initContainers: [{ args: ['smoldocling'] }],
      containers: [{ image: expect.stringContaining('-cu128:'), resources: { limits: { 'nvidia.com/gpu': 1 } } }],
    });
    expect(pod.spec.volumes).toContainEqual({
      name: 'models',
      persistentVolumeClaim: { claimName: 'mcp-devtools-docling-models' },
    });
  });

  test("on GPUs keeps the worker's own affinity, and not that of other pods", async () => {
    const [general, own] = [{ nodeAffinity: {} }, { podAntiAffinity: {} }];
    const docling = { enabled: true, worker: { affinity: own } };
    const manifests = await render({ podDefaults: { affinity: general }, docling });

    expect(find(manifests, 'Deployment', 'docling-worker').spec.template.spec.affinity).toEqual(own);
  });

  test('on CPUs asks for no GPU, and downloads nothing into a volume that was filled beforehand', async () => {
    const { template: pod } = await worker('docling-cpu.yaml');

    expect(JSON.stringify(pod)).not.toMatch(/nvidia|cuda|cu128|initContainers/);
    expect(pod.spec.nodeSelector).toEqual({ pool: 'general' });
    expect(envOf(pod.spec.containers[0])).toMatchObject({ DOCLING_SERVE_ARTIFACTS_PATH: '/models' });
  });
});

test.each([
  [{ gateway: { replicaz: 3 } }, 'replicaz'],
  [{ memory: { autoscaling: { enable: true } } }, 'enable'],
  [{ config: { policy: [{ group: ['a'], deny: ['think'] }] } }, 'group'],
  [{ proxy: { url: 'proxy:3128' } }, '/proxy/url'],
  [{ auth: { sharedToken: { enabled: false } } }, 'Nobody could sign in'],
  [{ auth: { oidc: { issuer: 'https://login.example.com' } } }, 'OIDC needs the public address'],
  [{ streamTimeoutSeconds: 0 }, '/streamTimeoutSeconds'],
  [{ monitoring: { alerts: { enabled: true, disabled: ['QuotaLow'] } } }, 'there is no alert QuotaLow'],
  [{ ingress: { enabled: true } }, 'ingress.host is required'],
  [{ docling: { enabled: true }, documents: { enabled: false } }, 'docling.enabled needs documents.enabled'],
])('refuses %j', async (values, reason) => {
  await expect(template(values)).rejects.toThrow(reason);
});
