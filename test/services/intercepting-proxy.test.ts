import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { runCommand, temporaryFolder } from '@devtools/testing';
import { expect, onTestFinished, test } from 'vitest';
import { gatewayForTest, send } from '../support/gateway.ts';
import { startIdentityProvider } from '../support/identity-provider.ts';
import { lookUp, npmUpstreamForTest } from '../support/npm-upstream.ts';

/** An authority of the test's own, and its certificate for every name under corp.test. */
function makeCertificates() {
  const cwd = temporaryFolder();
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  function issue(name: string, more: string) {
    const args = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${more}`;
    execFileSync('openssl', args.trim().split(' '), { cwd, stdio: 'pipe' });
  }
  issue('ca', '');
  issue('site', '-CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:*.corp.test -addext basicConstraints=CA:FALSE');
  return {
    authority: join(cwd, 'ca.pem'),
    key: readFileSync(join(cwd, 'site.key')),
    cert: readFileSync(join(cwd, 'site.pem')),
  };
}

/** Demands a password, opens each tunnel's TLS itself, and passes the request to the loopback origin behind that name. */
async function startInterceptingProxy(origins: Record<string, string>) {
  const { authority, key, cert } = makeCertificates();
  const inside = createTlsServer({ key, cert }, (request, response) => {
    const { method, headers, url } = request;
    request.pipe(
      forward(origins[headers.host!]! + url, { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
      ),
    );
  });
  const proxy = createServer().on('connect', (request, socket) => {
    socket.on('error', () => {});
    if (request.headers['proxy-authorization'] !== `Basic ${btoa('user:proxy-password')}`)
      return void socket.end('HTTP/1.1 407 No\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    inside.emit('connection', socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return {
    HTTPS_PROXY: `http://user:proxy-password@127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    NODE_EXTRA_CA_CERTS: authority,
  };
}

test.each(['http', 'services'] as const)(
  'sign-in, look-ups, guarded requests and the commands work through a TLS-intercepting proxy (%s)',
  async (shape) => {
    const provider = await startIdentityProvider();
    onTestFinished(() => provider.stop());
    const site = await npmUpstreamForTest();
    const origins = { 'idp.corp.test': provider.issuer, 'npm.corp.test': site.url, 'www.corp.test': site.url };
    const proxy = await startInterceptingProxy(origins);
    const env = {
      ...proxy,
      NPM_CONFIG_REGISTRY: 'https://npm.corp.test/',
      OAUTH_ISSUER: provider.issuer,
      OAUTH_JWKS_URL: 'https://idp.corp.test/jwks',
    };
    const platform = await gatewayForTest({
      shape,
      domains: ['registry', 'fetch'],
      env,
      args: ['--base-url', 'https://mcp.corp.test', '--auth-token', 'admin-token'],
    });
    origins['mcp.corp.test'] = platform.url;
    const token = await provider.mint({ aud: 'https://mcp.corp.test/mcp' });
    const client = await platform.connect({ token });

    expect(await client.json(...lookUp('web'))).toMatchObject([{ latestVersion: '2.0.0' }]);
    expect((await client.call('get', { url: 'https://www.corp.test/page' })).text).toContain('dist-tags');
    expect((await client.call('fetch_url', { url: 'https://www.corp.test/page' })).text).toContain('dist-tags');
    const remote = ['call', 'think', 'thought=through', '--url', 'https://mcp.corp.test/mcp', '--auth-token', token];
    expect(await runCommand(remote, { env: proxy })).toMatchObject({ code: 0, stdout: 'through\n' });

    expect(JSON.stringify(site.requests.map(({ headers }) => headers))).not.toContain(token);
    expect(
      JSON.stringify((await send(`${platform.url}/status`, { token: 'admin-token' })).json) + platform.stderr,
    ).not.toContain('proxy-password');
    expect((await runCommand(remote, { env: { HTTPS_PROXY: proxy.HTTPS_PROXY } })).stderr).toContain(
      'NODE_EXTRA_CA_CERTS',
    );
  },
);
