import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { migrate } from '@devtools/platform/database';
import { DevtoolsError } from '@devtools/platform/errors';
import { MEGABYTE } from '@devtools/platform/units';
import { PGlite } from '@electric-sql/pglite';
import { btree_gin } from '@electric-sql/pglite/contrib/btree_gin';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { PrismaPGlite } from 'pglite-prisma-adapter';
import { PrismaClient } from '../generated/prisma/client.ts';
import { DURABLE_START, enableFsync, halt, syncPath, syncTree } from './fsync.ts';
import { MEMORY_SCHEMA } from './migrations/index.ts';
import { QUERY_SETTINGS, TRANSACTION_LIMITS, type Store, type Work } from './store.ts';
import { Turns } from './turns.ts';

/** The major version of the PostgreSQL inside PGlite. No other can read its files, which record it in PG_VERSION. */
const POSTGRES_MAJOR = '19';

const CHECKPOINT_BYTES = 64 * MEGABYTE;
const WRITES_BETWEEN_CHECKS = 50;
const SLOW_WRITE_MS = 200;
const WRITES_BETWEEN_VACUUMS = 2_000;
const PANIC = /^\S+ \S+ \S+ \[\d+\] PANIC: /;

/**
 * Opens or creates the database in `folder`. PGlite has no lock of its own, so the caller must hold the folder's,
 * and `assertOwner` runs before each use to see that it still does.
 */
export async function openPgliteStore(folder: string, assertOwner: () => void = () => {}): Promise<Store> {
  const database = await openPglite(folder);
  const prisma = new PrismaClient({ adapter: new PrismaPGlite(database) });
  const turns = new Turns();
  let writes = 0;

  function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    // PGlite never yields to the event loop, so a long queue would otherwise starve sockets and timers.
    return turns.take('', () => setImmediate().then(assertOwner).then(task));
  }

  async function write<Result>(work: Work<Result>): Promise<Result> {
    const started = performance.now();
    const result = await prisma.$transaction(async (transaction) => {
      const outcome = await work(transaction);
      // The adapter reports success even when its own COMMIT fails.
      await transaction.$executeRaw`COMMIT`;
      return outcome;
    }, TRANSACTION_LIMITS);
    const wasLarge = performance.now() - started > SLOW_WRITE_MS;
    // PGlite has no background processes to do either of these.
    if (++writes % WRITES_BETWEEN_VACUUMS === 0) await vacuum(database);
    else if (wasLarge || writes % WRITES_BETWEEN_CHECKS === 0) await checkpointIfDue(database);
    return result;
  }

  async function close(): Promise<void> {
    if (writes > 0) await vacuum(database);
    await database.close();
  }

  return {
    read: (work) => inTurn(() => prisma.$transaction(work, TRANSACTION_LIMITS)),
    write: (work) => inTurn(() => write(work)),
    reclaim: () => inTurn(() => vacuum(database)),
    close: () => inTurn(close),
  };
}

async function openPglite(folder: string): Promise<PGlite> {
  const dataDir = join(folder, 'pgdata');
  if (!existsSync(dataDir)) await create(folder, dataDir);
  await assertReadable(dataDir);
  const settings = Object.entries({ ...QUERY_SETTINGS, min_wal_size: '32MB' });
  const database = await PGlite.create({
    dataDir,
    extensions: { pg_trgm, btree_gin },
    onStderr: (line) => PANIC.test(line) && halt(line),
    startParams: [...DURABLE_START, ...settings.flatMap(([name, value]) => ['-c', `${name}=${value}`])],
  });
  try {
    enableFsync(database, dataDir);
    await database.transaction((transaction) => migrate(transaction, MEMORY_SCHEMA));
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** Builds the empty database beside its place, so that a crash halfway leaves nothing that looks like one. */
async function create(folder: string, dataDir: string): Promise<void> {
  const draft = `${dataDir}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { recursive: true, mode: 0o700 });
  const database = await PGlite.create(draft);
  await database.close();
  syncTree(draft);
  await rename(draft, dataDir);
  syncPath(folder);
}

async function assertReadable(dataDir: string): Promise<void> {
  const major = (await readFile(join(dataDir, 'PG_VERSION'), 'utf8')).trim();
  if (major === POSTGRES_MAJOR) return;
  throw new DevtoolsError(
    'failed_precondition',
    `The memory in ${dataDir} was written by PostgreSQL ${major}, and this release embeds ${POSTGRES_MAJOR}. ` +
      'Export it with the release that wrote it, move the folder away, and import the export.',
  );
}

/** Without checkpoints, the log and the time to recover would grow for ever. */
async function checkpointIfDue(database: PGlite): Promise<void> {
  const { rows } = await database.query<{ due: boolean }>(
    'SELECT pg_current_wal_lsn() - redo_lsn > $1 AS due FROM pg_control_checkpoint()',
    [CHECKPOINT_BYTES],
  );
  if (rows[0]?.due) await database.exec('CHECKPOINT');
}

async function vacuum(database: PGlite): Promise<void> {
  const { rows } = await database.query<{ tablename: string }>(
    `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`,
  );
  await database.exec(`VACUUM ${rows.map((row) => row.tablename).join(', ')}`);
  await database.exec('CHECKPOINT');
}
