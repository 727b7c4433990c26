import { createHash, randomUUID } from 'node:crypto';
import { connectOverHttp, type TestClient } from '@devtools/testing';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import type { RunningFixture } from './support/fixtures.ts';
import { startHarness, startSteadyCalls, UPSTREAM, upstreamAddresses } from './support/harness.ts';
import {
  CHART,
  CONTROL_PLANE_ONLY,
  example,
  imageValues,
  type Manifest,
  Namespace,
  PATIENTLY,
  RELEASE,
} from './support/kube.ts';
import { startPrometheus } from './support/prometheus.ts';

const APPS = ['gateway', 'registry', 'search', 'fetch', 'memory', 'documents'];
const LOOK_UP: [string, object] = ['search_packages', { ecosystem: 'npm', query: 'widget' }];
const STEADY_CALLS: [string, object][] = [
  LOOK_UP,
  ['internet_search', { query: 'widget' }],
  ['fetch_url', { url: `${UPSTREAM}/guide` }],
  ['memory', { operation: 'search_nodes', data: { query: 'widget' } }],
  ['process_document', { source: `${UPSTREAM}/guide.html` }],
];

// One release, from its first install to its second. Each test starts where the one before it ended.
describe.skipIf(CONTROL_PLANE_ONLY)('a release under Pod Security `restricted`', () => {
  const namespace = new Namespace();
  const acknowledged: string[] = [];
  let harness: RunningFixture;
  let prometheus: Awaited<ReturnType<typeof startPrometheus>>;
  let client: TestClient;
  let token: string;
  let values: Manifest;

  beforeAll(async () => {
    values = {
      ...imageValues(),
      baseUrl: 'https://mcp.example.com',
      config: { settings: { EGRESS_ALLOW_PRIVATE: 'harness', BRAVE_REQUESTS_PER_SECOND: 1000 } },
      // Enough where DNS does not cache the cluster's own names, as on kind.
      appDefaults: { shutdownDelaySeconds: 25, env: upstreamAddresses() },
      registry: { replicas: 2 },
      search: { env: { BRAVE_API_KEY: 'cluster-test-key' } },
      monitoring: { dashboards: { enabled: true } },
    };
    await namespace.create();
    [harness, prometheus] = await Promise.all([startHarness(namespace), startPrometheus(namespace)]);
  });
  beforeEach(({ onTestFailed }) => onTestFailed(() => namespace.report()));
  afterAll(async () => {
    await Promise.all([harness?.forwarder.stop(), prometheus?.forwarder.stop()]);
    await namespace.delete();
  });

  function deploy() {
    return namespace.helm(['upgrade', '--install', RELEASE, CHART, '--wait', example('plugin.yaml')], values);
  }

  async function readToken() {
    return atob((await namespace.get(`secret/${RELEASE}-secrets`)).data.token);
  }

  async function statusOf(path: string, bearer?: string) {
    const response = await fetch(`${harness.url}${path}`, {
      headers: bearer ? { authorization: `Bearer ${bearer}` } : {},
    });
    await response.text();
    return response.status;
  }

  /** Whether a new fact was acknowledged. */
  async function remember() {
    const name = `widget-${randomUUID()}`;
    const data = { entities: [{ name, entityType: 'part', observations: ['A widget made on the cluster'] }] };
    const { isError } = await client.call('memory', { operation: 'create_entities', data });
    if (!isError) acknowledged.push(name);
    return !isError;
  }

  async function forgotten() {
    const response = await fetch(`${harness.url}/memory/default`, { headers: { authorization: `Bearer ${token}` } });
    const exported = await response.text();
    return acknowledged.filter((name) => !exported.includes(name));
  }

  /** Each call is new, so that no cache answers it. */
  async function useEveryService() {
    const id = randomUUID();
    expect(await client.json('search_packages', { ecosystem: 'npm', query: `widget-${id}` })).toMatchObject([
      { latestVersion: '4.5.6' },
    ]);
    expect(await client.json('internet_search', { query: id })).toMatchObject({
      provider: 'brave',
      results: [{ title: 'Found' }],
    });
    expect((await client.call('fetch_url', { url: `${UPSTREAM}/guide?${id}` })).text).toContain(
      'Served from inside the cluster.',
    );
    expect(await remember()).toBe(true);
    expect(
      (await client.json('memory', { operation: 'search_nodes', data: { query: 'widgets' } })).entities,
    ).not.toEqual([]);

    const { url, source } = await client.json('create_upload', { file_name: 'parts.csv' });
    const upload = await fetch(url.replace(values.baseUrl, harness.url), {
      method: 'PUT',
      body: `part,stock\n${id},7\n`,
    });
    expect(upload.status, await upload.text()).toBe(201);
    expect((await client.call('process_document', { source })).text).toContain(`| ${id} | 7 |`);
    // A PDF takes the image's native packages.
    expect((await client.call('process_document', { source: `${UPSTREAM}/note.pdf?${id}` })).text).toContain(
      'Printed on the cluster',
    );
  }

  test('installs with only the image set, and is closed', async () => {
    const notes = await namespace.helm(['install', RELEASE, CHART, '--wait'], imageValues());
    token = await readToken();
    await expect.poll(() => statusOf('/doc', token), PATIENTLY).toBe(200);
    client = await connectOverHttp(`${harness.url}/mcp`, { token });

    expect(notes).toContain(`get secret ${RELEASE}-secrets`);
    expect(await statusOf('/')).toBe(200);
    expect(await statusOf('/doc')).toBe(401);
    expect(await statusOf('/doc', 'a-guess')).toBe(401);
    expect((await client.call('think', { thought: 'installed' })).text).toBe('installed');
    await expect.poll(remember, PATIENTLY).toBe(true);
  });

  test('has an image with no package manager or compiler', async () => {
    const script = 'for tool in node npm npx yarn corepack cc make; do command -v $tool; done; id -u';
    expect(await namespace.kubectl('exec', 'harness', '--', 'sh', '-c', script)).toBe('/usr/local/bin/node\n1000\n');
  });

  test('answers every tool, and a plugin from its values, through the Service', async () => {
    await deploy();
    await expect
      .poll(async () => (await namespace.kubectl('get', 'pods')).match(/gateway/g)?.length, PATIENTLY)
      .toBe(2);

    await useEveryService();
    expect((await client.call('greet', { name: 'cluster' })).text).toBe('Welcome, cluster!');
  });

  test('passes `helm test`', async () => {
    expect(await namespace.helm(['test', RELEASE, '--logs'])).toMatch(/^helm test$[^]*"namespaces"/m);
  });

  test('is scraped, and every dashboard query returns data', async () => {
    const { items } = await namespace.get('configmaps', '--selector', 'grafana_dashboard=1');
    const panels = items.flatMap(({ data }: Manifest) => JSON.parse(Object.values<string>(data).join()).panels);
    const queries: string[] = panels.flatMap(({ targets = [] }: Manifest) =>
      targets.map(({ expr }: Manifest) =>
        // A stand-in zero would hide a misspelt name, so it stays only where this test cannot cause the event.
        (/worker_exits|fallbacks/.test(expr) ? expr : expr.replace(' or on () vector(0)', ''))
          .replaceAll('$namespace', namespace.name)
          .replaceAll('$__rate_interval', '5m'),
      ),
    );
    async function queriesWithoutData() {
      await useEveryService();
      await client.failure('think', {});
      await statusOf('/doc');
      const results = await Promise.all(queries.map(prometheus.query));
      return queries.filter((_, index) => results[index]!.length === 0);
    }

    expect(queries.length).toBeGreaterThan(40);
    await expect.poll(queriesWithoutData, PATIENTLY).toEqual([]);
    const scraped = await prometheus.query('sum by (component) (up{job="mcp-devtools"}) > 0');
    expect(new Set(scraped.map(({ component }) => component))).toEqual(new Set(APPS));
  });

  test('fails no call during a rolling upgrade of every app', async () => {
    const before = (await Promise.all(APPS.map((app) => namespace.pods(app)))).flat();
    const stop = await startSteadyCalls(namespace, token, STEADY_CALLS);
    values.appDefaults.env.RELEASE_NOTE = 'second';
    await deploy();
    await namespace.kubectl('wait', '--for=delete', '--timeout=4m', ...before.map((pod) => `pod/${pod}`));
    const { answered, failures } = await stop();

    expect(failures).toEqual([]);
    expect(answered).toBeGreaterThan(100);
  });

  test('spreads calls over two replicas, and reaches a third when it is added', async ({ onTestFinished }) => {
    async function busyReplicas() {
      const busy = await prometheus.query(
        'sum by (pod) (increase(rpc_server_call_duration_count{service="registry"}[20s])) > 5',
      );
      return (await namespace.pods('registry')).filter((pod) => busy.some((series) => series.pod === pod)).length;
    }
    const stop = await startSteadyCalls(namespace, token, [LOOK_UP]);
    onTestFinished(async () => expect((await stop()).failures).toEqual([]));

    await expect.poll(busyReplicas, PATIENTLY).toBe(2);
    values.registry.replicas = 3;
    await deploy();
    await expect.poll(busyReplicas, PATIENTLY).toBe(3);
  });

  test('takes a new key and policy without a restart', async () => {
    const gateways = await namespace.pods('gateway');
    const key = randomUUID();
    values.config.auth = {
      api_keys: [{ name: 'visitor', sha256: createHash('sha256').update(key).digest('hex'), groups: ['visitors'] }],
    };
    values.config.policy = [{ groups: ['visitors'], deny: ['fetch_url'] }];
    await deploy();
    // A change to a pod makes the kubelet refresh its volumes now, and not within a minute or two.
    await namespace.kubectl('annotate', 'pods', ...gateways, 'refresh=now');
    for (const pod of gateways) {
      await expect.poll(() => namespace.kubectl('logs', pod), PATIENTLY).toContain('Reloaded keys and policy');
    }
    const visitor = await connectOverHttp(`${harness.url}/mcp`, { token: key });
    const tools = (await visitor.tools()).map(({ name }) => name);

    expect(tools).toContain('memory');
    expect(tools).not.toContain('fetch_url');
    expect(await namespace.pods('gateway')).toEqual(gateways);
  });

  test('loses no acknowledged write when the PostgreSQL pod is deleted', async () => {
    let deleted = false;
    let refused = 0;
    const writers = [1, 2, 3].map(async () => {
      do if (!(await remember())) refused++;
      while (!deleted);
    });
    await namespace
      .kubectl('delete', `pod/${RELEASE}-postgresql-0`, '--grace-period=1')
      .finally(() => (deleted = true));
    await Promise.all(writers);
    if (!(await remember())) refused++;
    await expect.poll(remember, PATIENTLY).toBe(true);

    expect(refused).toBeGreaterThan(0);
    expect(await forgotten()).toEqual([]);
  });

  test('keeps its memory and its token over an uninstall and a new install', async () => {
    await namespace.helm(['uninstall', RELEASE, '--wait', '--cascade=background']);
    await namespace.kubectl(
      'wait',
      '--for=delete',
      '--timeout=4m',
      'pods',
      '--selector',
      `app.kubernetes.io/instance=${RELEASE},app.kubernetes.io/component!=test`,
    );
    await deploy();

    expect(await readToken()).toBe(token);
    await expect.poll(() => statusOf('/memory/default', token), PATIENTLY).toBe(200);
    expect(acknowledged.length).toBeGreaterThan(3);
    expect(await forgotten()).toEqual([]);
  });
});
