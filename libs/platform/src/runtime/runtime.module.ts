import 'reflect-metadata';
import { type DynamicModule, Module, type NestApplicationOptions } from '@nestjs/common';
import { secretsOf, type Settings } from '../config/index.ts';
import { createLogger, keepOutOfLogs, type Logger, startTelemetry } from '../telemetry/index.ts';

/** Injects `Settings`. */
export const SETTINGS = Symbol('settings');
/** Injects `Logger`. */
export const LOG = Symbol('log');

/** What every module of a process shares. */
export interface Runtime {
  readonly settings: Settings;
  readonly log: Logger;
}

@Module({})
export class RuntimeModule {
  static forRoot({ settings, log }: Runtime): DynamicModule {
    return {
      module: RuntimeModule,
      global: true,
      providers: [
        { provide: SETTINGS, useValue: settings },
        { provide: LOG, useValue: log },
      ],
      exports: [SETTINGS, LOG],
    };
  }
}

/** Starts logging and telemetry for the process `name`, whose metrics are served at `host`. */
export async function startRuntime(
  name: string,
  settings: Settings,
  host: string,
): Promise<Runtime & { stop: () => Promise<void> }> {
  keepOutOfLogs(secretsOf(settings));
  const log = createLogger(name, settings.LOG_LEVEL);
  const stop = await startTelemetry({ name, metricsHost: host, metricsPort: settings.METRICS_PORT });
  process.on('unhandledRejection', (err) => log.error({ err }, 'A promise was rejected with nobody waiting'));
  return { settings, log, stop };
}

/** Keeps Nest off stdout, and has it throw start-up errors where it would end the process. */
export function nestOptions(log: Logger): Pick<NestApplicationOptions, 'logger' | 'abortOnError'> {
  return {
    abortOnError: false,
    logger: {
      log: (message: unknown) => log.trace(message),
      warn: (message: unknown) => log.warn(message),
      error: (message: unknown) => log.debug(message),
    },
  };
}
