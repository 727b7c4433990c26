import { DevtoolsError } from '../errors/index.ts';

/** How long shutting down waits for the calls in flight: as long as a call may take by default. */
export const DRAIN_MS = 55_000;

/** Runs a program. A failure that its user can fix ends it with one line, any other with a stack. */
export function runMain(main: () => Promise<unknown>): void {
  main().catch((error: unknown) => {
    const explained = error instanceof DevtoolsError || (error instanceof Error && 'syscall' in error);
    console.error(explained ? `mcp-devtools: ${error.message}` : error);
    process.exit(1);
  });
}

/** The first signal shuts down in good order; a second of the same kind ends the process at once. */
export function exitOnSignal(shutDown: () => Promise<void>): void {
  let stopping = false;
  for (const signal of ['SIGTERM', 'SIGINT']) {
    process.once(signal, () => {
      if (stopping) return;
      stopping = true;
      runMain(() => shutDown().then(() => process.exit(0)));
    });
  }
}
