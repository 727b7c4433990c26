import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { MemoryService } from '@devtools/contracts/memory';
import { type CallContext, LOCAL_CALLER, startDeadline } from '@devtools/platform/call';
import { hasCode } from '@devtools/platform/errors';
import { createClient, type Transport } from '@devtools/platform/rpc';
import { lazy, type Runtime } from '@devtools/platform/runtime';
import { locateMemory, type MemoryLocation } from './folder.ts';

const IMPORT_TIMEOUT_MS = 3_600_000;
const PROBLEMS_LOGGED = 20;

interface OldFile {
  path: string;
  namespace: string;
}

/** Has the files of mcp-devtools and server-memory imported ahead of the local user's first call. */
export function afterOldFiles(transport: Transport, runtime: Runtime): Transport {
  const imported = lazy(async () => {
    const files = await findOldFiles(locateMemory(runtime.settings), runtime.settings.MEMORY_NAMESPACE);
    for (const file of files) await importOnce(transport, file, runtime);
  });

  async function ready({ caller }: CallContext): Promise<void> {
    if (caller.id === LOCAL_CALLER.id) await imported();
  }

  return {
    async answer(method, input, context) {
      if (method !== MemoryService.method.diagnose) await ready(context);
      return transport.answer(method, input, context);
    },
    async *stream(method, request, context) {
      await ready(context);
      yield* transport.stream(method, request, context);
    },
    close: () => transport.close(),
  };
}

/** mcp-devtools keeps NAMESPACE/memory.json. server-memory keeps one file, which joins the default namespace. */
async function findOldFiles({ base, oldFile }: MemoryLocation, defaultNamespace: string): Promise<OldFile[]> {
  // Private notes must not land in a group's namespace just because that is the default.
  const namespace = defaultNamespace.startsWith('@') ? 'default' : defaultNamespace;
  const loose = oldFile ? [oldFile] : [join(base, 'memory.jsonl'), join(base, 'memory.json')];
  const folders = await readdir(base).catch(() => []);
  const candidates = [
    ...loose.map((path) => ({ path, namespace })),
    ...folders.map((name) => ({ path: join(base, name, 'memory.json'), namespace: name })),
  ];
  const found = await Promise.all(candidates.map(({ path }) => stat(path).catch(() => undefined)));
  return candidates.filter((_, index) => found[index]?.isFile() && found[index].size > 0);
}

/** It runs to its own deadline, so a large file is finished even if the call that set it off has given up. */
async function importOnce(transport: Transport, { path, namespace }: OldFile, { log }: Runtime): Promise<void> {
  async function* requests(): AsyncGenerator<{ namespace?: string; once?: string; chunk?: Uint8Array }> {
    yield { namespace, once: await realpath(path) };
    for await (const chunk of createReadStream(path)) yield { chunk };
  }

  const { signal, at, release } = startDeadline(IMPORT_TIMEOUT_MS, 'The import of an old memory file');
  const context = { caller: LOCAL_CALLER, signal, deadline: at, traceId: '', progress() {} };
  try {
    const { entities, problemCount, problems } = await createClient(MemoryService, transport).import(
      requests(),
      context,
    );
    if (entities > 0) log.info({ path, namespace, entities }, 'Imported an old memory file');
    if (problemCount === 0) return;
    const first = problems.slice(0, PROBLEMS_LOGGED).map(({ item, reason }) => `${item}: ${reason}`);
    log.warn({ path, problemCount, problems: first }, 'An old memory file has bad lines');
  } catch (err) {
    if (hasCode(err, 'unavailable', 'failed_precondition')) throw err;
    log.warn({ path, err }, 'An old memory file was not imported');
  } finally {
    release();
  }
}
