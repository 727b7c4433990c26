import { parseSettings, secretsOf, SETTING_GROUPS } from '@devtools/platform/config';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { appEnv, find, render, template } from './support/kube.ts';

const FROM_SECRET = { secretKeyRef: { name: 'upstreams', key: 'key' } };

function isSecret(name: string) {
  try {
    return secretsOf(parseSettings({ [name]: 'hunter2' })).length > 0;
  } catch {
    // A secret can be any text.
    return false;
  }
}

test('no secret setting of the product gets into the ConfigMap, or into the refusal', async () => {
  const secrets = Object.values(SETTING_GROUPS).flatMap(Object.keys).filter(isSecret);

  expect(secrets).toContain('BRAVE_API_KEY');
  for (const name of secrets) {
    const outcome = await template({ config: { settings: { [name]: 'hunter2' } } }).catch(String);
    expect(outcome).toContain(`config.settings.${name}`);
    expect(outcome).not.toContain('hunter2');
  }
});

test('a secret can be named in config.yaml, and given to the one app that uses it', async () => {
  const settings = { BRAVE_API_KEY: '${BRAVE:-}', PIP_INDEX_URL: 'https://ci:${PIP:-}@repo.example/simple' };
  const registries = [{ url: 'https://repo.example/', username: 'ci', password: '${REPO}' }];
  const manifests = await render({
    config: { settings, registries, tool_config: { tracker: { key: '${TRACKER}' } } },
    gateway: { envFrom: [{ secretRef: { name: 'plugins' } }] },
    search: { env: { BRAVE: FROM_SECRET } },
    registry: { env: { REPO: FROM_SECRET, PIP: FROM_SECRET } },
  });

  expect(parse(find(manifests, 'ConfigMap', 'config').data['registry.yaml'])).toEqual({ settings, registries });
});

test('denied domains reach both services that fetch, and one of them may add its own', async () => {
  const manifests = await render({
    config: { settings: { FETCH_DENY_DOMAINS: 'a.example' } },
    fetch: { env: { FETCH_DENY_DOMAINS: 'a.example,b.example' } },
  });

  expect(find(manifests, 'ConfigMap', 'config').data['documents.yaml']).toContain('FETCH_DENY_DOMAINS: a.example');
  expect(appEnv(manifests, 'fetch').FETCH_DENY_DOMAINS).toBe('a.example,b.example');
});

test('with documents off, fetch alone needs them', async () => {
  const manifests = await render({
    fetch: { env: { FETCH_DENY_DOMAINS: 'a.example' } },
    documents: { enabled: false },
  });

  expect(appEnv(manifests, 'fetch').FETCH_DENY_DOMAINS).toBe('a.example');
});

test.each([
  [{ config: { settings: { FETCH_DENY_DOMAIN: 'a.example' } } }, 'FETCH_DENY_DOMAIN'],
  [{ config: { settings: { FETCH_DENY_DOMAINS: [{ name: 'a.example' }] } } }, '/config/settings/FETCH_DENY_DOMAINS'],
  [{ config: { settings: { MCP_ALLOWED_HOSTS: 'a.example' } } }, 'set gateway.allowedHosts instead'],
  [{ config: { settings: { NO_PROXY: 'a.example' } } }, 'set proxy.noProxy instead'],
  [{ config: { settings: { DEVTOOLS_CONFIG: '/etc/other.yaml' } } }, 'the chart depends on its own value'],
  [{ config: { settings: { PIP_INDEX_URL: 'https://ci:hunter2@repo.example/simple' } } }, 'holds a secret'],
  [{ config: { registries: [{ url: 'https://repo.example/', token: 'hunter2' }] } }, 'holds a secret'],
  [{ config: { registries: [{ url: 'https://repo.example/', token: '${T:-hunter2}' }] } }, 'holds a secret'],
  [{ config: { registries: [{ url: 'https://repo.example/', token: '${T}' }] } }, 'Set it in registry.env'],
  [{ config: { settings: { BRAVE_API_KEY: '${B}' } }, search: { env: { B: FROM_SECRET } } }, 'would not start'],
  [{ fetch: { env: { FETCH_DENY_DOMAINS: 'a.example' } } }, 'does not reach documents'],
  [{ memory: { env: { MEMORY_NAMESPACE: 'team' } } }, 'does not reach gateway'],
  [{ search: { env: { BRAVE_API_KEY: { valueFrom: FROM_SECRET } } } }, 'valueFrom'],
  [{ proxy: { url: 'http://ci:hunter2@proxy.example:3128' } }, 'proxy.existingSecret'],
  [{ baseUrl: 'https://mcp.example', auth: { oidc: { issuer: 'http://keycloak.auth.svc' } } }, '/auth/oidc/issuer'],
])('refuses %j', async (values, reason) => {
  await expect(template(values)).rejects.toThrow(reason);
});
