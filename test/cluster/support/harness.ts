import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isolatedEnv, RunningProcess } from '@devtools/testing';
import { startFixture } from './fixtures.ts';
import { type Namespace, RELEASE } from './kube.ts';

const SCRIPTS = join(import.meta.dirname, '../in-pod');
export const UPSTREAM = 'http://harness:8080';

/** Every upstream at the harness. */
export function upstreamAddresses() {
  const addresses = Object.entries(isolatedEnv('')).filter(([, value]) => value?.startsWith('http://'));
  return {
    ...Object.fromEntries(addresses.map(([name]) => [name, UPSTREAM])),
    OSV_URL: 'off',
  };
}

/** A pod with the stand-in upstreams. Its `url` leads, through that pod, to the gateway's Service. */
export function startHarness(namespace: Namespace) {
  return startFixture(namespace, {
    name: 'harness',
    port: 8081,
    files: Object.fromEntries(readdirSync(SCRIPTS).map((name) => [name, readFileSync(join(SCRIPTS, name), 'utf8')])),
    container: {
      image: process.env.CLUSTER_IMAGE,
      imagePullPolicy: 'IfNotPresent',
      command: ['node', '--import', '/files/upstreams.mjs', '/files/relay.mjs'],
      env: [{ name: 'GATEWAY', value: `${RELEASE}-gateway` }],
    },
  });
}

/** Makes these calls over and over, from inside the cluster, until the function that it returns is called. */
export async function startSteadyCalls(namespace: Namespace, token: string, calls: [string, object][]) {
  const script = ['node', '/files/steady-calls.mjs'];
  const caller = new RunningProcess('kubectl', [
    '--namespace',
    namespace.name,
    'exec',
    '--stdin',
    'harness',
    '--',
    ...script,
  ]);
  caller.child.stdin.write(`${JSON.stringify({ token, calls })}\n`);
  await caller.waitForOutput(/^started\n/);
  return async (): Promise<{ answered: number; failures: string[] }> => {
    caller.child.stdin.write('stop\n');
    const [summary] = await caller.waitForOutput(/^\{.*\}$/m);
    caller.child.stdin.end();
    return JSON.parse(summary);
  };
}
