import { expect, test } from 'vitest';
import { COMPONENT, example, type Manifest, RELEASE, render, template } from './support/kube.ts';

// The policies are judged here by the rules of the API, since the test cluster does not enforce them.

/** A pod of the release, by its component; a pod elsewhere, by its namespace; or an outside address. */
type Party = { component?: string; namespace?: string };

function matches({ matchLabels = {}, matchExpressions = [] }: Manifest, labels: Record<string, string | undefined>) {
  return (
    Object.entries(matchLabels).every(([key, value]) => labels[key] === value) &&
    matchExpressions.every(
      ({ key, operator, values }: Manifest) => values.includes(labels[key]) === (operator === 'In'),
    )
  );
}

function isPeer({ podSelector, namespaceSelector }: Manifest, { component, namespace }: Party) {
  if (namespaceSelector) return matches(namespaceSelector, { 'kubernetes.io/metadata.name': namespace });
  const labels = {
    'app.kubernetes.io/name': 'mcp-devtools',
    'app.kubernetes.io/instance': RELEASE,
    [COMPONENT]: component,
  };
  return Boolean(podSelector && component) && matches(podSelector, labels);
}

function allows(manifests: Manifest[], from: Party, to: Party, port: number) {
  const sides = [
    ['Ingress', 'from', to, from],
    ['Egress', 'to', from, to],
  ] as const;
  return sides.every(([type, peers, own, other]) => {
    const policies = manifests.filter(
      ({ kind, spec }) => kind === 'NetworkPolicy' && spec.policyTypes.includes(type) && isPeer(spec, own),
    );
    const rules = policies.flatMap(({ spec }) => spec[type.toLowerCase()] ?? []);
    function fits(rule: Manifest) {
      const portFits = rule.ports?.some((one: Manifest) => one.port === port) ?? true;
      return portFits && (rule[peers]?.some((peer: Manifest) => isPeer(peer, other)) ?? true);
    }
    return policies.length === 0 || rules.some(fits);
  });
}

const DOCLING = { docling: { enabled: true, keda: { enabled: true } } };

test('every address of the release that a pod is given is open to it, and closed to strangers', async () => {
  const manifests = await render(DOCLING, example('corporate-network.yaml'));
  const flows = manifests.flatMap(({ metadata, spec }) =>
    [
      ...JSON.stringify(spec?.template?.spec.containers[0].env ?? []).matchAll(/mcp-devtools-([a-z-]+)[\w.]*:(\d+)/g),
    ].map(([, to, port]) => [{ component: metadata.labels[COMPONENT] }, { component: to }, Number(port)] as const),
  );

  expect(flows).toHaveLength(17);
  expect(flows.filter((flow) => !allows(manifests, ...flow))).toEqual([]);
  expect(flows.filter(([, to, port]) => allows(manifests, { namespace: 'other' }, to, port))).toEqual([]);
  expect(allows(manifests, { component: 'fetch' }, { component: 'postgresql' }, 5432)).toBe(false);
  expect(allows(manifests, { component: 'fetch' }, { component: 'memory' }, 50051)).toBe(false);
});

test('ingress, DNS, monitoring, KEDA, the proxy and external databases still get through', async () => {
  const external = { postgresql: { existingSecret: 'a', externalPort: 6432 }, redis: { existingSecret: 'b' } };
  const manifests = await render({ ...DOCLING, ...external }, example('corporate-network.yaml'));
  const [gateway, memory] = [{ component: 'gateway' }, { component: 'memory' }];

  expect(allows(manifests, { namespace: 'traefik' }, gateway, 18080)).toBe(true);
  expect(allows(manifests, { component: 'test' }, gateway, 18080)).toBe(true);
  expect(allows(manifests, { namespace: 'other' }, gateway, 18080)).toBe(false);
  expect(allows(manifests, { namespace: 'monitoring' }, memory, 9464)).toBe(true);
  expect(allows(manifests, { namespace: 'keda' }, { component: 'docling-queue' }, 6379)).toBe(true);
  expect(allows(manifests, { component: 'create-secrets' }, {}, 6443)).toBe(true);
  expect([53, 3128, 6432, 6379, 22].map((port) => allows(manifests, memory, {}, port))).toEqual([
    true,
    true,
    true,
    true,
    false,
  ]);
});

const RESTRICTED = { networkPolicy: { egress: { restricted: true } } };

test('a collector and an issuer on web ports open no other private address', async () => {
  const manifests = await render({
    ...RESTRICTED,
    baseUrl: 'https://mcp.example.com',
    tracing: { endpoint: 'http://collector.monitoring.svc' },
    auth: { oidc: { issuer: 'https://login.example.com', jwksUrl: 'https://keys.example.com:8443/keys' } },
  });
  const gateway = { component: 'gateway' };

  expect(allows(manifests, gateway, { namespace: 'monitoring' }, 4318)).toBe(true);
  expect(allows(manifests, gateway, { namespace: 'other' }, 4318)).toBe(false);
  expect([80, 443, 8443].map((port) => allows(manifests, gateway, {}, port))).toEqual([false, false, true]);
});

test('in a namespace that denies by default, the hooks alone let the Job reach the API server', async () => {
  const denyAll = { kind: 'NetworkPolicy', spec: { podSelector: {}, policyTypes: ['Ingress', 'Egress'] } };
  const hooks = (await render(RESTRICTED)).filter(({ metadata }) => metadata.annotations?.['helm.sh/hook']);

  expect(allows([denyAll], { component: 'create-secrets' }, {}, 6443)).toBe(false);
  expect(allows([denyAll, ...hooks], { component: 'create-secrets' }, {}, 6443)).toBe(true);
  expect(allows([denyAll, ...hooks], { component: 'fetch' }, {}, 6443)).toBe(false);
});

test.each([
  [{ ...RESTRICTED, proxy: { url: 'http://proxy.example.com' } }, 'needs a rule in networkPolicy.egress.extra'],
  [{ networkPolicy: { enabled: false, egress: { restricted: true } } }, 'needs networkPolicy.enabled'],
])('refuses %j', async (values, reason) => {
  await expect(template(values)).rejects.toThrow(reason);
});
