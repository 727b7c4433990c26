import type { Pool, PoolClient } from 'pg';
import { hasCode } from '../errors/index.ts';
import { migrate, type Schema } from './migrate.ts';
import { explainOutage } from './outage.ts';

const POOL_SIZE = 10;
const CONNECT_TIMEOUT_MS = 5_000;
const KEEP_ALIVE_MS = 10_000;

/**
 * One domain's connections to PostgreSQL. The driver loads and the migrations run on first use, and again
 * after a failure, so a service that starts before its database recovers by itself.
 */
export class Postgres {
  private opening: Promise<Pool> | undefined;

  constructor(
    private readonly url: string,
    private readonly schema: Schema,
  ) {}

  /** The pool, once the schema is current. Fails with `unavailable`, or `failed_precondition` for a foreign schema. */
  pool(): Promise<Pool> {
    this.opening ??= this.open().catch((error: unknown) => {
      this.opening = undefined;
      throw explainOutage(error);
    });
    return this.opening;
  }

  /** For start-up: migrates now and throws if the schema is unusable, but lets an outage wait for the first call. */
  async prepare(): Promise<void> {
    try {
      await this.pool();
    } catch (error) {
      if (!hasCode(error, 'unavailable')) throw error;
    }
  }

  async query<Row extends object>(sql: string, parameters: unknown[] = []): Promise<Row[]> {
    const pool = await this.pool();
    try {
      return (await pool.query<Row>(sql, parameters)).rows;
    } catch (error) {
      throw explainOutage(error);
    }
  }

  async transaction<Result>(work: (client: PoolClient) => Promise<Result>): Promise<Result> {
    try {
      return await inTransaction(await this.pool(), work);
    } catch (error) {
      throw explainOutage(error);
    }
  }

  async close(): Promise<void> {
    const pool = await this.opening?.catch(() => undefined);
    this.opening = undefined;
    await pool?.end();
  }

  private async open(): Promise<Pool> {
    const { default: pg } = await import('pg');
    const pool = new pg.Pool({
      connectionString: this.url,
      application_name: `mcp-devtools-${this.schema.domain}`,
      max: POOL_SIZE,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
      allowExitOnIdle: true,
    });
    // A lost connection fails the query that uses it. Unheard, the same event would end the process.
    pool.on('error', () => {});
    pool.on('connect', (client) => client.on('error', () => {}));
    try {
      await inTransaction(pool, (client) =>
        migrate({ query: (sql, values) => client.query(sql, values), exec: (sql) => client.query(sql) }, this.schema),
      );
      return pool;
    } catch (error) {
      await pool.end();
      throw error;
    }
  }
}

async function inTransaction<Result>(pool: Pool, work: (client: PoolClient) => Promise<Result>): Promise<Result> {
  const client = await pool.connect();
  let broken = false;
  try {
    await client.query('BEGIN');
    const result = await work(client);
    // PostgreSQL answers COMMIT with ROLLBACK, and no error, if `work` swallowed a failed statement.
    const { command } = await client.query('COMMIT');
    if (command !== 'COMMIT') throw new Error('The transaction was rolled back after a failed statement');
    return result;
  } catch (error) {
    await client.query('ROLLBACK').catch(() => (broken = true));
    throw error;
  } finally {
    client.release(broken);
  }
}
