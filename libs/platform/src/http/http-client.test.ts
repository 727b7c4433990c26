import { finished } from 'node:stream/promises';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { startUpstream, type Upstream } from '@devtools/testing';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { parseSettings } from '../config/index.ts';
import { HttpClient, type Resolver } from './index.ts';

const WEB = { upstream: 'web' };
let first: Upstream;
let second: Upstream;
const clients: HttpClient[] = [];

const toLoopback: Resolver = async () => [{ address: '127.0.0.1', family: 4 }];

function clientWith(settings = {}, resolver = toLoopback) {
  clients.push(HttpClient.create(parseSettings(settings), resolver));
  return clients.at(-1)!;
}

function trusting() {
  return clientWith().forOrigin(first.url);
}

beforeEach(async () => {
  [first, second] = await Promise.all([
    startUpstream(() => ({ body: 'first' })),
    startUpstream(() => ({ body: 'second' })),
  ]);
});
afterEach(() =>
  Promise.all([first.stop(), second.stop(), ...clients.splice(0).map((client) => client.onApplicationShutdown())]),
);

describe('the egress guard', () => {
  test.each(['127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]', 'public-looking.test'])(
    'refuses %s before connecting',
    async (host) => {
      const request = clientWith().request(`http://${host}:${first.port}/`, WEB);

      await expect(request).rejects.toMatchObject({
        code: 'permission_denied',
        message: expect.stringMatching(/loopback.*EGRESS_ALLOW_PRIVATE/),
      });
      expect(first.requests).toEqual([]);
    },
  );

  test.each(['127.0.0.0/8', '127.0.0.1', 'wiki.test', '*.test'])('lets through what %s allows', async (entry) => {
    const response = await clientWith({ EGRESS_ALLOW_PRIVATE: entry }).request(`http://wiki.test:${first.port}/`, WEB);
    expect(response.text()).toBe('first');
  });

  test('connects to the address that it checked, looking the name up once', async () => {
    const resolver = vi.fn(toLoopback);
    await clientWith({ EGRESS_ALLOW_PRIVATE: '127.0.0.1' }, resolver).request(`http://wiki.test:${first.port}/`, WEB);
    expect(resolver).toHaveBeenCalledTimes(1);
  });

  test('refuses a name if any of its addresses is private and not allowed', async () => {
    const resolver: Resolver = async () => ['127.0.0.1', '127.0.0.2'].map((address) => ({ address, family: 4 }));
    const request = clientWith({ EGRESS_ALLOW_PRIVATE: '127.0.0.1' }, resolver).request(
      `http://two.test:${first.port}/`,
      WEB,
    );
    await expect(request).rejects.toMatchObject({ code: 'permission_denied' });
  });

  test.each(['127.0.0.1', 'other.test'])('checks a redirect to %s', async (host) => {
    first.handle = () => ({ status: 302, headers: { location: `http://${host}:${second.port}/` } });

    await expect(
      clientWith({ EGRESS_ALLOW_PRIVATE: 'wiki.test' }).request(`http://wiki.test:${first.port}/`, WEB),
    ).rejects.toThrow('EGRESS_ALLOW_PRIVATE');
    await expect(trusting().request(first.url, WEB)).rejects.toThrow('EGRESS_ALLOW_PRIVATE');
    expect(second.requests).toEqual([]);
  });

  test("gives a caller no use of a connection to the operator's origin", async () => {
    const client = clientWith();
    await client.forOrigin(first.url).request(first.url, WEB);
    await expect(client.request(first.url, WEB)).rejects.toThrow('EGRESS_ALLOW_PRIVATE');
  });

  test('behind a proxy, judges the target and not the proxy', async () => {
    const resolver: Resolver = async (host) =>
      host === 'inside.test' ? toLoopback(host) : Promise.reject(new Error('no public DNS'));
    const client = clientWith({ HTTP_PROXY: first.url }, resolver);

    expect((await client.request('http://outside.test/page', WEB)).text()).toBe('first');
    for (const host of ['inside.test', '127.0.0.1', 'app.localhost']) {
      await expect(client.request(`http://${host}:${second.port}/`, WEB)).rejects.toThrow('EGRESS_ALLOW_PRIVATE');
    }
    expect(first.requests.map(({ url }) => url.href)).toEqual(['http://outside.test/page']);
  });

  test('still guards what NO_PROXY sends directly', async () => {
    const resolver = vi.fn(toLoopback).mockRejectedValueOnce(new Error('not yet'));
    const request = clientWith({ HTTP_PROXY: first.url, NO_PROXY: 'direct.test' }, resolver).request(
      `http://direct.test:${second.port}/`,
      WEB,
    );
    await expect(request).rejects.toThrow('EGRESS_ALLOW_PRIVATE');
    expect([...first.requests, ...second.requests]).toEqual([]);
  });
});

describe('redirects', () => {
  test('keep credentials within an origin and drop them beyond it', async () => {
    first.handle = ({ url }) => ({ status: 307, headers: { location: url.pathname === '/' ? '/next' : second.url } });
    const headers = { authorization: 'Bearer secret', 'x-api-key': 'secret', accept: 'text/plain' };
    const response = await clientWith({ EGRESS_ALLOW_PRIVATE: '127.0.0.1' }).request(first.url, { ...WEB, headers });

    expect(response.url.origin).toBe(second.url);
    expect(first.requests[1]!.headers).toMatchObject(headers);
    expect(second.requests[0]!.headers.accept).toBe('text/plain');
    expect(JSON.stringify(second.requests[0]!.headers)).not.toContain('secret');
  });

  test('end in an error when they loop or leave the web', async () => {
    first.handle = ({ url }) => ({
      status: 302,
      headers: { location: url.pathname === '/loop' ? '/loop' : 'file:///nowhere' },
    });
    await expect(trusting().request(`${first.url}/loop`, WEB)).rejects.toThrow('redirected more than 10 times');
    await expect(trusting().request(first.url, WEB)).rejects.toThrow('not an http or https URL');
  });
});

describe('retries', () => {
  test('wait for as long as Retry-After says', async () => {
    const times: number[] = [];
    first.handle = () =>
      times.push(Date.now()) === 1 ? { status: 429, headers: { 'retry-after': '1' } } : { body: 'now' };
    expect((await trusting().request(first.url, WEB)).text()).toBe('now');
    expect(times[1]! - times[0]!).toBeGreaterThanOrEqual(990);
  });

  test('report a long Retry-After instead of sitting it out', async () => {
    first.handle = () => ({ status: 429, headers: { 'retry-after': '120' } });
    const response = await trusting().request(first.url, WEB);
    expect(() => response.requireOk()).toThrow(
      expect.objectContaining({ code: 'resource_exhausted', retryAfterMs: 120_000 }),
    );
    expect(first.requests).toHaveLength(1);
  });

  test('follow a broken connection, but never repeat a POST', async () => {
    first.handle = (_request, response) =>
      first.requests.length === 1 ? (response.destroy(), 'handled') : { status: 503 };
    expect((await trusting().request(first.url, WEB)).status).toBe(503);
    expect(first.requests).toHaveLength(3);
    await trusting().request(first.url, { ...WEB, json: {} });
    expect(first.requests).toHaveLength(4);
  });
});

describe('limits', () => {
  test.each([
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
  ])('count %s bodies after decompression', async (encoding, compress) => {
    const body = compress('a'.repeat(2 ** 21));
    first.handle = () => ({ headers: { 'content-encoding': encoding }, body });
    expect((await trusting().request(first.url, WEB)).body).toHaveLength(2 ** 21);
    await expect(trusting().request(first.url, { ...WEB, maxBytes: 2 ** 20 })).rejects.toThrow(
      'larger than the limit of 1 MB',
    );
  });

  test('end the largest of many huge replies, spare a small one, and give the room back', async () => {
    const megabyte = Buffer.alloc(2 ** 20);
    first.handle = ({ url }, response) => {
      if (url.pathname === '/small') return { body: megabyte };
      response.on('drain', () => response.write(megabyte)).write(megabyte);
      return 'handled';
    };
    const http = trusting();
    function failureOfEndless() {
      return http
        .stream(first.url, { ...WEB, maxBytes: 2 ** 28 })
        .then(({ body }) => finished(body.resume()))
        .catch(({ message }) => message);
    }

    const huge = Promise.all([1, 2, 3, 4].map(failureOfEndless));
    expect((await http.request(`${first.url}/small`, WEB)).body).toHaveLength(2 ** 20);
    expect(await huge).toContain('The replies being read together passed 384 MB, and this was the largest.');
    expect(await failureOfEndless()).toContain('larger than the limit of 256 MB');
  });

  test('hold a body that never ends to the deadline', async () => {
    first.handle = (_request, response) => (response.write('a start'), 'handled');
    await expect(trusting().request(first.url, { ...WEB, timeoutMs: 200 })).rejects.toMatchObject({
      code: 'deadline_exceeded',
    });
  });
});

test('errors name the host and never the query', async () => {
  first.handle = () => ({ json: { version: 1 } });
  const response = await trusting().request(`${first.url}/?key=secret`, WEB);
  expect(() => response.json(z.object({ version: z.string() }))).toThrow(
    /^127.0.0.1:\d+ \(web\) sent an unexpected reply \(version: /,
  );

  await first.stop();
  await expect(trusting().request(`${first.url}/?key=secret`, WEB)).rejects.toThrow(
    /^Could not read from 127.0.0.1:\d+ \(web\): ECONNREFUSED.$/,
  );
});

test('a user and password in the address become basic authentication', async () => {
  await trusting().request(first.url.replace('//', '//user:p%40ss@'), WEB);
  expect(first.requests[0]!.headers.authorization).toBe(`Basic ${btoa('user:p@ss')}`);
});
