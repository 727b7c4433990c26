import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type {} from 'vitest';
import { type ClientKind, connectOverHttp, connectOverStdio, type TestClient } from './clients.ts';
import { builtApp, type Env, freePort, isolatedEnv, temporaryFolder } from './environment.ts';
import { startPostgres, type TestPostgres } from './postgres.ts';
import { RunningProcess, startProcess } from './processes.ts';
import { type RedisServer, startRedis } from './redis.ts';

/** One process on stdio, one on HTTP, or a gateway and its services as separate processes with a real Redis. */
export type Shape = 'stdio' | 'http' | 'services';

declare module 'vitest' {
  interface ProvidedContext {
    shapes: Shape[];
  }
}

const DOMAINS_WITH_TABLES = ['memory', 'documents'];

export interface PlatformOptions {
  shape: Shape;
  /** Given to every process. */
  env?: Env;
  /** The content of config.yaml. */
  config?: object;
  /** Flags for the gateway. */
  args?: string[];
  /** The services that the `services` shape starts. */
  domains?: string[];
  /** The home and working folder; a new one unless given. */
  home?: string;
}

/** The built product, running in one of its shapes. */
export class Platform {
  readonly home: string;
  readonly env: Env;
  /** The origin of the listener; empty on stdio. */
  url = '';
  gateway?: RunningProcess;
  redis?: RedisServer;
  postgres?: TestPostgres;
  readonly services = new Map<string, RunningProcess>();
  private readonly clients: TestClient[] = [];

  constructor(private readonly options: PlatformOptions) {
    this.home = options.home ?? temporaryFolder();
    this.env = isolatedEnv(this.home, options.env);
    if (options.config) this.writeConfig(options.config);
  }

  async start(): Promise<void> {
    const { shape, domains = [], args = [] } = this.options;
    if (shape === 'stdio') return;
    if (shape === 'services') {
      if (!this.env.REDIS_URL) this.env.REDIS_URL = (this.redis = await startRedis()).url;
      if (!this.env.DATABASE_URL && domains.some((domain) => DOMAINS_WITH_TABLES.includes(domain))) {
        this.env.DATABASE_URL = (this.postgres = await startPostgres()).url;
      }
      this.env.DEVTOOLS_INTERNAL_TOKEN ??= 'internal-token-of-the-tests';
      for (const domain of domains) this.env[addressSetting(domain)] = `127.0.0.1:${await freePort()}`;
      await Promise.all(domains.map((domain) => this.startService(domain)));
    }
    this.gateway = this.run('gateway', ['--transport', 'http', '--port', '0', ...args]);
    const [, port] = await this.gateway.waitForOutput(/"port":(\d+).*"msg":"Listening"/);
    this.url = `http://127.0.0.1:${port}`;
  }

  /** Also starts a stopped service again, at the same address. */
  async startService(domain: string): Promise<void> {
    const env = { ...this.env, GRPC_ADDR: this.env[addressSetting(domain)], METRICS_PORT: undefined };
    this.services.set(
      domain,
      await startProcess(process.execPath, [builtApp(domain)], { env, cwd: this.home, ready: /"msg":"Listening"/ }),
    );
  }

  /** On stdio, each client gets a gateway of its own, as each editor window does. */
  async connect(options: { kind?: ClientKind; token?: string; query?: string } = {}): Promise<TestClient> {
    const args = [builtApp('gateway'), ...(this.options.args ?? [])];
    const client = this.url
      ? await connectOverHttp(`${this.url}/mcp${options.query ?? ''}`, options)
      : await connectOverStdio({ command: process.execPath, args, env: this.env, cwd: this.home }, options.kind);
    this.clients.push(client);
    return client;
  }

  run(app: string, args: string[]): RunningProcess {
    return new RunningProcess(process.execPath, [builtApp(app), ...args], { env: this.env, cwd: this.home });
  }

  writeConfig(config: object | string): void {
    const folder = this.env.DEVTOOLS_DATA_DIR ?? join(this.home, '.mcp-devtools');
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'config.yaml'), typeof config === 'string' ? config : JSON.stringify(config));
  }

  /** Everything that its processes have logged. */
  get stderr(): string {
    return [this.gateway, ...this.services.values(), ...this.clients].map((source) => source?.stderr ?? '').join('');
  }

  async stop(): Promise<void> {
    await Promise.all(this.clients.map((client) => client.close()));
    await this.gateway?.stop();
    await Promise.all([...this.services.values()].map((service) => service.stop()));
    await this.redis?.stop();
    await this.postgres?.stop();
    if (!this.options.home) rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}

export async function startPlatform(options: PlatformOptions): Promise<Platform> {
  const platform = new Platform(options);
  await platform.start();
  return platform;
}

/** Runs `mcp-devtools ARGS` to its end. */
export async function runCommand(
  args: string[],
  options: Omit<PlatformOptions, 'shape'> & { input?: string } = {},
): Promise<{ code: number | null; stdout: string; stderr: string }> {
  const platform = new Platform({ ...options, shape: 'stdio' });
  const command = platform.run('gateway', args);
  command.child.stdin.end(options.input);
  const code = await command.exited;
  await platform.stop();
  return { code, stdout: command.stdout, stderr: command.stderr };
}

function addressSetting(domain: string): string {
  return `DEVTOOLS_${domain.toUpperCase()}_ADDR`;
}
