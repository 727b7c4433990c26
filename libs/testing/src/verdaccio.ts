import { createHash } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { freePort, temporaryFolder } from './environment.ts';
import { startProcess } from './processes.ts';

interface PublishOptions {
  /** The dist-tag to move; `latest` by default. */
  tag?: string;
  /** Fields of its package.json, such as `deprecated` or `description`. */
  manifest?: Record<string, unknown>;
}

export interface Verdaccio {
  /** Ends in a slash. */
  url: string;
  /** Packages in the `@private` scope can be read only with this. */
  token: string;
  /** Publishes the versions in the order given. */
  publish(name: string, versions: string[], options?: PublishOptions): Promise<void>;
  stop(): Promise<void>;
}

const BIN = join(dirname(createRequire(import.meta.url).resolve('verdaccio/package.json')), 'bin', 'verdaccio');
const CONFIG = {
  storage: './storage',
  auth: { htpasswd: { file: './htpasswd' } },
  uplinks: {},
  packages: {
    '@private/*': { access: '$authenticated', publish: '$authenticated' },
    '**': { access: '$all', publish: '$all' },
  },
  web: { enable: false },
  middlewares: { audit: { enabled: false } },
  log: { type: 'stdout', format: 'json', level: 'info' },
};

async function put(url: string, body: unknown, token?: string): Promise<unknown> {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(url, { method: 'PUT', headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`Verdaccio answered ${response.status}: ${await response.text()}`);
  return response.json();
}

function publication(
  url: string,
  name: string,
  version: string,
  { tag = 'latest', manifest }: PublishOptions,
): unknown {
  const tarball = Buffer.from(`${name}@${version}`);
  const fileName = `${name.split('/').at(-1)}-${version}.tgz`;
  const dist = { shasum: createHash('sha1').update(tarball).digest('hex'), tarball: `${url}${name}/-/${fileName}` };
  return {
    name,
    'dist-tags': { [tag]: version },
    versions: { [version]: { name, version, dist, ...manifest } },
    _attachments: { [fileName]: { data: tarball.toString('base64'), length: tarball.length } },
  };
}

/** A real npm registry on loopback, empty and with no uplink. */
export async function startVerdaccio(): Promise<Verdaccio> {
  const folder = temporaryFolder();
  const configFile = join(folder, 'config.yaml');
  await writeFile(configFile, JSON.stringify(CONFIG));

  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}/`;
  const server = await startProcess(process.execPath, [BIN, '--config', configFile, '--listen', address], {
    ready: /http address/,
  });
  const login = await put(`${url}-/user/org.couchdb.user:tester`, { name: 'tester', password: 'for tests only' });
  const token = String(Reflect.get(Object(login), 'token'));

  return {
    url,
    token,
    async publish(name, versions, options = {}) {
      for (const version of versions) {
        await put(url + name.replace('/', '%2F'), publication(url, name, version, options), token);
      }
    },
    async stop() {
      await server.stop('SIGKILL');
      await rm(folder, { recursive: true, force: true });
    },
  };
}
