import { z } from 'zod';
import { choice, path, port, secret, text } from '../fields.ts';

function serviceAddress(name: string): z.ZodOptional<z.ZodString> {
  return text().optional().describe(`gRPC target of the ${name} service, such as \`${name}:50051\`.`);
}

export const platformSettings = {
  DEVTOOLS_DATA_DIR: path()
    .prefault('~/.mcp-devtools')
    .describe('Embedded data and caches; also where `config.yaml`, `.env` and `plugins/` are looked for.'),
  DEVTOOLS_CONFIG: path().optional().describe('The configuration file (`--config`).'),
  DATABASE_URL: z
    .url({ protocol: /^postgres(ql)?$/, error: 'expected a postgres:// URL' })
    .optional()
    .describe('PostgreSQL. Unset, embedded storage serves.'),
  REDIS_URL: z
    .url({ protocol: /^rediss?$/, error: 'expected a redis:// or rediss:// URL' })
    .optional()
    .describe('Redis, which replicas share for caches and limits. Unset, each process keeps its own.'),
  DEVTOOLS_REGISTRY_ADDR: serviceAddress('registry'),
  DEVTOOLS_SEARCH_ADDR: serviceAddress('search'),
  DEVTOOLS_FETCH_ADDR: serviceAddress('fetch'),
  DEVTOOLS_MEMORY_ADDR: serviceAddress('memory'),
  DEVTOOLS_DOCUMENTS_ADDR: serviceAddress('documents'),
  GRPC_ADDR: text()
    .regex(/^(unix:.+|.+:\d{1,5})$/, 'expected HOST:PORT')
    .prefault('127.0.0.1:50051')
    .describe('Where a service listens.'),
  DEVTOOLS_INTERNAL_TOKEN: secret()
    .optional()
    .describe('The secret that services demand of the gateway. A service that listens beyond loopback needs one.'),
  METRICS_PORT: port()
    .optional()
    .describe('Serves Prometheus `/metrics` on this port, at the host that the process listens on.'),
  LOG_LEVEL: choice('trace', 'debug', 'info', 'warn', 'error', 'silent')
    .prefault('info')
    .describe('`trace`, `debug`, `info`, `warn`, `error` or `silent`. Logs are JSON lines on stderr.'),
};
