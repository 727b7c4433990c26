import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DevtoolsError } from '@devtools/platform/errors';
import { distPath, VERSION } from '@devtools/platform/runtime';
import { socketsOf } from './folder.ts';
import { isOlder, RETIRE, type Greeting, type StartReport } from './presence.ts';

const PATIENCE_MS = 45_000;
const RETRY_MS = 250;

/** Connects to the owner of a folder, first starting one or replacing an older one if need be. */
export async function reachOwner(folder: string, signal: AbortSignal): Promise<Socket> {
  const giveUp = Date.now() + PATIENCE_MS;
  let started = false;
  while (Date.now() < giveUp || started) {
    const { socket, greeting } = await greet(socketsOf(folder).presence, signal);
    started = false;
    if (greeting && greeting.folder !== folder) {
      socket.destroy();
      throw new DevtoolsError(
        'failed_precondition',
        `Process ${greeting.pid} serves memory from ${greeting.folder}, which has moved. End it.`,
      );
    }
    if (greeting && !isOlder(greeting.version, VERSION)) return socket.unref();
    if (greeting) await new Promise((resolve) => socket.once('close', resolve).write(RETIRE));
    else started = await startOwner(folder);
    if (!started) await sleep(RETRY_MS, undefined, { signal });
  }
  throw new DevtoolsError(
    'failed_precondition',
    `Another process holds the memory in ${folder} and does not share it. If it is a memory service started with ` +
      '--embedded, stop it or set DEVTOOLS_MEMORY_ADDR to its address.',
  );
}

/** There is no greeting if nobody listens, or if the owner ends before it is ready. */
function greet(path: string, signal: AbortSignal): Promise<{ socket: Socket; greeting?: Greeting }> {
  signal.throwIfAborted();
  const socket = connect({ path }).setEncoding('utf8');
  let received = '';
  return new Promise((resolve) => {
    socket.on('error', () => {}).once('close', () => resolve({ socket }));
    socket.on('data', (text: string) => {
      received += text;
      if (received.endsWith('\n')) resolve({ socket, greeting: JSON.parse(received) });
    });
  });
}

/** False if another process has the folder. The owner outlives this one, so it takes none of its settings. */
async function startOwner(folder: string): Promise<boolean> {
  const logFile = join(folder, 'owner.log');
  const log = openSync(logFile, 'a', 0o600);
  const child = spawn(process.execPath, [distPath('memory/main.js'), '--embedded', '--folder', folder], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['ignore', 'ignore', log, 'ipc'],
  });
  closeSync(log);
  const report = await new Promise<StartReport>((resolve) => {
    child.once('message', (message) => resolve(message as StartReport));
    child.once('error', ({ message }) => resolve({ outcome: 'failed', reason: message }));
    child.once('disconnect', () => resolve({ outcome: 'failed', reason: `Its process ended; see ${logFile}.` }));
  });
  if (child.connected) child.disconnect();
  child.unref();
  if (report.outcome !== 'failed') return report.outcome === 'ready';
  throw new DevtoolsError('failed_precondition', `Embedded memory did not start. ${report.reason}`);
}
