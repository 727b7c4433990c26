import { rmSync } from 'node:fs';
import { parseSettings, type Settings } from '@devtools/platform/config';
import { DevtoolsError, messageOf } from '@devtools/platform/errors';
import { serveDomain, startGrpcServer } from '@devtools/platform/grpc-server';
import { exitOnSignal, startRuntime, VERSION } from '@devtools/platform/runtime';
import { prepareFolder, socketsOf } from '../local/folder.ts';
import type { StartReport } from '../local/presence.ts';
import { Attendance } from './attendance.ts';
import { lockFolder, type FolderLock } from './lock.ts';

/** Serves embedded memory at `GRPC_ADDR`, as an ordinary service. */
export async function serveEmbedded(settings: Settings): Promise<void> {
  const folder = prepareFolder(settings);
  const lock = lockFolder(folder);
  if (!lock) {
    throw new DevtoolsError(
      'failed_precondition',
      `Another process is using the memory in ${folder}. Close it, or set MEMORY_FILE_PATH to another folder.`,
    );
  }
  const { embeddedDomain } = await import('./embedded-domain.ts');
  await serveDomain(embeddedDomain(folder, lock), settings);
}

/** Owns a folder on behalf of the user's gateways, for as long as any of them is there. */
export async function ownFolder(folder: string): Promise<void> {
  try {
    const lock = lockFolder(folder);
    if (lock) await serveGateways(folder, lock);
    await report({ outcome: lock ? 'ready' : 'locked' });
  } catch (error) {
    await report({ outcome: 'failed', reason: messageOf(error) });
    throw error;
  }
}

async function serveGateways(folder: string, lock: FolderLock): Promise<void> {
  const sockets = socketsOf(folder);
  // Only the holder of the lock may remove what an earlier owner left.
  for (const path of Object.values(sockets)) rmSync(path, { force: true });
  const attendance = new Attendance();
  await attendance.listen(sockets.presence);

  const { embeddedDomain } = await import('./embedded-domain.ts');
  const runtime = await startRuntime('memory', parseSettings({ LOG_LEVEL: 'warn' }), '127.0.0.1');
  const server = await startGrpcServer(embeddedDomain(folder, lock), runtime, { address: `unix:${sockets.rpc}` });
  exitOnSignal(() => {
    lock.assertHeld();
    attendance.close();
    return server.close();
  });
  attendance.open({ pid: process.pid, version: VERSION, folder }, () => {
    attendance.close();
    process.kill(process.pid, 'SIGTERM');
  });
}

/** The gateway may have gone by now, which is no fault. */
async function report(message: StartReport): Promise<void> {
  if (process.connected) await new Promise((resolve) => process.send?.(message, resolve));
}
