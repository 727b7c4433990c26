import { execFileSync } from 'node:child_process';
import { createHash, createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  freePort,
  type Platform,
  type RecordedRequest,
  startPlatform,
  startProcess,
  startUpstream,
  temporaryFolder,
  type TestClient,
} from '@devtools/testing';
import { SignJWT } from 'jose';
import { afterAll, beforeAll, expect, test } from 'vitest';

const folder = temporaryFolder();
const MANIFEST_TYPE = 'application/vnd.oci.image.manifest.v1+json';
const LOGIN = `Basic ${btoa('ci:secret')}`;

function run(command: string, args: string[], env: object = {}) {
  return execFileSync(command, args, {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, ...env },
    stdio: 'pipe',
  });
}

function git(line: string) {
  return String(
    run('git', ['-C', 'acme/kit.git', '-c', 'user.name=t', '-c', 'user.email=t@example.test', ...line.split(' ')]),
  ).trim();
}

/** Runs git's own CGI program. */
function answerAsGit({ url }: RecordedRequest) {
  const request = {
    GIT_PROJECT_ROOT: folder,
    GIT_HTTP_EXPORT_ALL: '1',
    REQUEST_METHOD: 'GET',
    PATH_INFO: url.pathname,
    QUERY_STRING: url.search.slice(1),
  };
  const [head, body] = String(run('git', ['http-backend'], request)).split('\r\n\r\n');
  return { status: Number(/^Status: (\d+)/m.exec(head)?.[1] ?? 200), body };
}

run('openssl', 'req -x509 -newkey rsa:2048 -nodes -subj /CN=tokens -keyout key.pem -out cert.pem'.split(' '));

function signToken(name: string, actions: string[]) {
  const x5c = [new X509Certificate(readFileSync(join(folder, 'cert.pem'))).raw.toString('base64')];
  return new SignJWT({ iss: 'tokens', aud: 'images', access: [{ type: 'repository', name, actions }] })
    .setProtectedHeader({ alg: 'RS256', x5c })
    .setExpirationTime('5m')
    .sign(createPrivateKey(readFileSync(join(folder, 'key.pem'))));
}

/** Anyone may pull from `library/`, and only CI from `team/`. As on Docker Hub, others get a token that grants nothing. */
async function answerAsTokenService({ url, headers }: RecordedRequest) {
  const name = url.searchParams.get('scope')!.split(':')[1];
  const mayPull = name.startsWith('library/') || (name.startsWith('team/') && headers.authorization === LOGIN);
  return { json: { token: await signToken(name, mayPull ? ['pull'] : []) } };
}

const gitServer = await startUpstream(answerAsGit);
const tokenService = await startUpstream(answerAsTokenService);
const address = `127.0.0.1:${await freePort()}`;

function digestOf(content: string) {
  return `sha256:${createHash('sha256').update(content).digest('hex')}`;
}

async function push(name: string, tags: string[]) {
  const headers = { authorization: `Bearer ${await signToken(name, ['pull', 'push'])}` };
  const blob = { mediaType: 'application/vnd.oci.image.config.v1+json', digest: digestOf('{}'), size: 2 };
  const upload = await fetch(`http://${address}/v2/${name}/blobs/uploads/`, { method: 'POST', headers });
  await fetch(`${upload.headers.get('location')}&digest=${blob.digest}`, { method: 'PUT', headers, body: '{}' });

  const body = JSON.stringify({ schemaVersion: 2, mediaType: MANIFEST_TYPE, config: blob, layers: [blob] });
  for (const tag of tags) {
    const put = await fetch(`http://${address}/v2/${name}/manifests/${tag}`, {
      method: 'PUT',
      headers: { ...headers, 'content-type': MANIFEST_TYPE },
      body,
    });
    expect(put.status).toBe(201);
  }
  return digestOf(body);
}

let platform: Platform;
let client: TestClient;

beforeAll(async () => {
  const token = { realm: `${tokenService.url}/token`, service: 'images', issuer: 'tokens', rootcertbundle: 'cert.pem' };
  writeFileSync(
    join(folder, 'registry.yml'),
    JSON.stringify({ version: '0.1', storage: { inmemory: {} }, http: { addr: address }, auth: { token } }),
  );
  const images = await startProcess('docker-registry', ['serve', 'registry.yml'], {
    cwd: folder,
    ready: /listening on/,
  });

  platform = await startPlatform({
    shape: 'services',
    domains: ['registry'],
    env: { DOCKER_HUB_URL: `http://${address}`, GITHUB_SERVER_URL: gitServer.url },
    config: {
      registries: [{ url: `http://${address}` }, { url: tokenService.url, username: 'ci', password: 'secret' }],
    },
  });
  client = await platform.connect();
  return () => images.stop();
});
afterAll(() => Promise.all([platform.stop(), gitServer.stop(), tokenService.stop()]));

function search(ecosystem: string, query: string, input: object = {}) {
  return client.json('search_packages', { ecosystem, query, ...input });
}

test("reads tags, digests and sizes through docker-registry's token flow", async () => {
  const digest = await push('library/node', ['20-alpine', '22-alpine', '22', '23', 'latest']);

  expect(await search('docker', 'node:20-alpine', { includeDetails: true })).toEqual([
    { name: 'node', tag: '22-alpine', registry: 'dockerhub', digest },
    { name: 'node', tag: '20-alpine', registry: 'dockerhub', digest },
  ]);
  expect(await search('docker', 'node:latest', { action: 'info' })).toMatchObject([{ digest, size: 2 }]);
});

test('logs in to the token service for a private image and a chart', async () => {
  await push('team/app', ['1.0.0', '1.1.0']);
  await push('team/charts/db', ['1.2.0', '1.10.0_build.1', '2.0.0-rc.1']);

  expect(await search('docker', `${address}/team/app`, { limit: 1 })).toMatchObject([
    { tag: '1.1.0', registry: address },
  ]);
  expect(await search('helm', `oci://${address}/team/charts/db`)).toMatchObject([{ latestVersion: '1.10.0+build.1' }]);
});

test.each(['absent', 'someone/absent'])('says that the image %s is not found', async (query) => {
  expect(await client.failure('search_packages', { ecosystem: 'docker', query })).toContain('not found on');
});

test('gives the commit of an annotated tag from git over HTTP', async () => {
  run('git', ['init', 'acme/kit.git']);
  git('commit --allow-empty -m first');
  git('tag v1.9.0');
  git('commit --allow-empty -m second');
  git('tag -a v1.10.0 -m release');
  git('tag v2.0.0-beta.1');

  expect(await search('github-actions', `acme/kit@${git('rev-parse v1.9.0')}`)).toMatchObject([
    { currentVersion: 'v1.9.0', latestVersion: 'v1.10.0', sha: git('rev-parse HEAD') },
  ]);
  expect(await search('swift', 'git@github.com:acme/kit.git')).toMatchObject([{ latestVersion: '1.10.0' }]);
  expect(await search('swift', 'acme/absent')).toMatchObject([{ skipReason: expect.stringContaining('not found') }]);
});
