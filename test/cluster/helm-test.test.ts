import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { builtApp, type Env, isolatedEnv, RunningProcess, startPlatform } from '@devtools/testing';
import { expect, onTestFinished, test } from 'vitest';
import { find, render } from './support/kube.ts';

// The script of `helm test`, against a gateway on loopback in states that the release on the cluster is never in.

const TOKEN = 'token-of-the-helm-test';

async function helmTest(gatewayEnv: Env, services: string) {
  const platform = await startPlatform({ shape: 'http', env: { DEVTOOLS_AUTH_TOKEN: TOKEN, ...gatewayEnv } });
  onTestFinished(() => platform.stop());
  const { home, url } = platform;
  writeFileSync(join(home, 'mcp-devtools'), '#!/bin/sh\nexec "$NODE" "$GATEWAY" "$@"\n', { mode: 0o755 });
  const env = isolatedEnv(home, {
    PATH: `${home}${delimiter}${process.env.PATH}`,
    NODE: process.execPath,
    GATEWAY: builtApp('gateway'),
    URL: `${url}/mcp`,
    SERVICES: services,
    DEVTOOLS_AUTH_TOKEN: TOKEN,
  });
  const [shell, ...args] = find(await render(), 'Pod', 'test').spec.containers[0].command;
  const script = new RunningProcess(shell, args, { env });
  return { code: await script.exited, output: script.stdout };
}

test('calls the tools that are offered', async () => {
  const { code, output } = await helmTest({}, 'registry search fetch memory documents');

  expect(output).toMatch(/^helm test$[^]*"current":"default"/m);
  expect(code).toBe(0);
});

test('passes when a tool and an action are turned off, and says what it did not call', async () => {
  const { code, output } = await helmTest({ DISABLED_TOOLS: 'think,memory:list_namespaces' }, 'memory');

  expect(output).toMatch(/not called: think[^]*not called: memory/);
  expect(code).toBe(0);
});

test('fails when documents cannot reach its database', async () => {
  const env = { DATABASE_URL: 'postgres://devtools@127.0.0.1:9/devtools', DISABLED_TOOLS: 'memory' };
  const { code, output } = await helmTest(env, 'documents');

  expect(output).toMatch(/^ok +documents$[^]*^FAIL +documents: storage$/m);
  expect(code).toBe(1);
});

test('fails when the endpoint is open to all', async () => {
  const { code, output } = await helmTest({ DEVTOOLS_AUTH_TOKEN: undefined }, 'fetch');

  expect(output).toBe('# A caller with no token is refused\n');
  expect(code).toBe(1);
});
