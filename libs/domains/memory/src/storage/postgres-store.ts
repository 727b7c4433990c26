import { databaseOutage, explainOutage, Postgres } from '@devtools/platform/database';
import { PrismaPg } from '@prisma/adapter-pg';
import { Prisma, PrismaClient } from '../generated/prisma/client.ts';
import { MEMORY_SCHEMA } from './migrations/index.ts';
import { QUERY_SETTINGS, TRANSACTION_LIMITS, type Store, type Work } from './store.ts';

// The timeout frees a namespace's lock when the service that holds it vanishes without closing its connection.
const SETTINGS = { ...QUERY_SETTINGS, idle_in_transaction_session_timeout: '30s' };
// Set in each transaction, not on the connection, so that a transaction pooler such as PgBouncer can sit in between.
const APPLY_SETTINGS = Object.entries(SETTINGS)
  .map(([name, value]) => `SET LOCAL ${name} = '${value}'`)
  .join('; ');
const OUTAGE_KINDS = /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections)$/;

/** Migrates at once if the server is up, and otherwise on the first call that reaches it. */
export async function openPostgresStore(url: string): Promise<Store> {
  const postgres = new Postgres(url, MEMORY_SCHEMA);
  await postgres.prepare();
  let prisma: PrismaClient | undefined;

  async function run<Result>(preamble: string, work: Work<Result>): Promise<Result> {
    const pool = await postgres.pool();
    prisma ??= new PrismaClient({ adapter: new PrismaPg(pool) });
    try {
      return await prisma.$transaction(async (transaction) => {
        await transaction.$executeRawUnsafe(preamble);
        return work(transaction);
      }, TRANSACTION_LIMITS);
    } catch (error) {
      throw explainPrismaOutage(error);
    }
  }

  return {
    read: (work) => run(`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; ${APPLY_SETTINGS}`, work),
    write: (work) => run(`SET TRANSACTION ISOLATION LEVEL READ COMMITTED; ${APPLY_SETTINGS}`, work),
    reclaim: async () => {},
    async close() {
      await prisma?.$disconnect();
      await postgres.close();
    },
  };
}

/** Prisma wraps the driver's error twice in a query, once at the start or end of a transaction, or not at all. */
function explainPrismaOutage(error: unknown): unknown {
  const adapterError = error instanceof Prisma.PrismaClientKnownRequestError ? error.meta?.driverAdapterError : error;
  if (!(adapterError instanceof Error) || adapterError.name !== 'DriverAdapterError') return explainOutage(error);
  const { kind, originalCode, originalMessage } = adapterError.cause as Record<string, string | undefined>;
  if (OUTAGE_KINDS.test(kind ?? '')) return databaseOutage(error);
  return explainOutage(Object.assign(new Error(originalMessage ?? kind, { cause: error }), { code: originalCode }));
}
