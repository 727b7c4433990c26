import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { runCommand } from '@devtools/testing';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { gatewayForTest, send } from '../support/gateway.ts';

const ONLY_THE_GATEWAY = { DEVTOOLS_REGISTRY_ADDR: '127.0.0.1:9' };

async function serveForTest(...handler: Parameters<typeof createServer>) {
  const server = createServer(...handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

async function expectCommandsToWork(endpoint: string) {
  expect((await runCommand(['call', 'think', 'thought=hm', '--url', endpoint])).stdout).toBe('hm\n');
  expect((await runCommand(['doctor', '--url', endpoint])).stdout).toContain('ok    plugin: probe');
}

test('the commands find a long --endpoint-path beneath a prefix that a proxy takes off', async () => {
  const { url } = await gatewayForTest({ args: ['--endpoint-path', '/api/v1/mcp'], env: ONLY_THE_GATEWAY });
  const proxy = await serveForTest({}, (incoming, outgoing) => {
    const { method, headers, url: path = '' } = incoming;
    if (!path.startsWith('/tools/')) return void outgoing.writeHead(404).end();
    const onward = request(url + path.slice('/tools'.length), { method, headers });
    incoming
      .pipe(onward)
      .on('response', (answer) => answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers)));
  });

  await expectCommandsToWork(`${proxy}/tools/api/v1/mcp`);
  for (const command of ['tools', 'doctor']) {
    expect((await runCommand([command, '--url', `${proxy}/tools`])).stderr).toContain('is not an MCP endpoint');
  }
});

test('every address advertised beneath the path of --base-url is served, where no proxy takes it off', async () => {
  const { url } = await gatewayForTest({ args: ['--base-url', 'http://127.0.0.1/tools'], env: ONLY_THE_GATEWAY });
  await expectCommandsToWork(`${url}/tools/mcp`);
  expect((await send(`${url}/doc`)).status).toBe(200);
  const socket = new WebSocket(`${url}/tools/ws`);
  await once(socket, 'open');
  socket.close();
});

test('a browser at the endpoint or the bare base URL is led to the console, and a client is not', async () => {
  const { url } = await gatewayForTest({ args: ['--base-url', 'http://127.0.0.1/tools', '--auth-token', 'secret'] });
  for (const path of ['/tools', '/tools/mcp', '/mcp?toolsets=core']) {
    const page = await fetch(url + path, { headers: { accept: 'text/html,*/*;q=0.8' } });
    expect([page.url, await page.text()]).toEqual([`${url}/tools/`, expect.stringContaining('<html')]);
  }
  expect((await send(`${url}/tools/mcp`)).status).toBe(401);
});

test('OAuth metadata beneath a prefix is where the challenge says, and where RFC 9728 says', async () => {
  const { url } = await gatewayForTest({
    env: { MCP_BASE_URL: 'http://127.0.0.1/tools', OAUTH_ISSUER: 'http://127.0.0.1:9' },
  });
  const [, named] = /resource_metadata="(.+?)"/.exec((await send(`${url}/tools/mcp`)).headers['www-authenticate']!)!;
  for (const address of [named!, `${url}/.well-known/oauth-protected-resource/tools/mcp`]) {
    expect((await send(address)).json.resource).toBe(`${url}/tools/mcp`);
  }
});

test('call waits for a conversion to its end, whichever tool started it', async () => {
  const site = await serveForTest({}, ({ url }, response) => {
    setTimeout(() => response.writeHead(200, { 'content-type': 'text/csv' }).end(`path,n\n${url},1\n`), 300);
  });
  const { url } = await gatewayForTest({ env: { DOCUMENT_WAIT: '1ms', EGRESS_ALLOW_PRIVATE: '127.0.0.1' } });
  for (const call of [
    ['process_document', `source=${site}/one.csv`],
    ['process_document', `sources=${site}/two.csv`, `sources=${site}/three.csv`],
    ['parse_csv', `file_path=${site}/four.csv`],
  ]) {
    expect((await runCommand(['call', ...call, '--url', url])).stdout).toMatch(/\| \/\w+\.csv \| 1 \|/);
  }
});

test('call fails when the gateway dies in the middle of its answer', async () => {
  const platform = await gatewayForTest();
  const command = platform.run('gateway', ['call', 'wait', 'ms=30000', '--url', platform.url]);
  await platform.gateway!.waitForOutput(/Waiting/);
  await platform.gateway!.stop('SIGKILL');
  await command.waitForOutput(/^mcp-devtools: .*\n$/, 10_000);
  expect(await command.exited).toBe(1);
});
