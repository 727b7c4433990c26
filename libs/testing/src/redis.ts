import { freePort } from './environment.ts';
import { type RunningProcess, startProcess } from './processes.ts';

export interface RedisServer {
  url: string;
  stop(): Promise<void>;
  /** Starts it again, empty, on the same port. */
  start(): Promise<void>;
}

/** A real Redis, from `redis-server` on the PATH. */
export async function startRedis(): Promise<RedisServer> {
  const port = String(await freePort());
  let server: RunningProcess | undefined;
  const redis: RedisServer = {
    url: `redis://127.0.0.1:${port}`,
    async start() {
      const args = ['--port', port, '--bind', '127.0.0.1', '--save', ''];
      server = await startProcess('redis-server', args, { ready: /Ready to accept connections/ });
    },
    async stop() {
      await server?.stop('SIGKILL');
    },
  };
  await redis.start();
  return redis;
}
