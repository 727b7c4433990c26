import { digestOf } from '../call/index.ts';
import { DevtoolsError } from '../errors/index.ts';

/** One step of a domain's schema. Once released it never changes: its checksum is recorded. */
export interface Migration {
  name: string;
  sql: string;
  /** Earlier releases can still use the schema after this step, so a rolling upgrade or a rollback keeps working. */
  backwardCompatible?: boolean;
}

/** A domain's tables. Each domain has its own history, so domains share a database and upgrade separately. */
export interface Schema {
  domain: string;
  migrations: readonly Migration[];
}

/** An open transaction, on PostgreSQL or on PGlite. */
export interface SqlTransaction {
  query(sql: string, parameters: unknown[]): Promise<{ rows: unknown[] }>;
  /** Runs several statements. */
  exec(script: string): Promise<unknown>;
}

interface AppliedMigration {
  name: string;
  checksum: string;
  backward_compatible: boolean;
}

// One lock for all domains, because they would otherwise race to create the history table.
const LOCK_AND_PREPARE = `
  SELECT pg_advisory_xact_lock(hashtext('mcp-devtools migrations'));
  CREATE TABLE IF NOT EXISTS schema_migrations (
    domain text NOT NULL,
    version integer NOT NULL,
    name text NOT NULL,
    checksum text NOT NULL,
    backward_compatible boolean NOT NULL,
    applied_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (domain, version)
  )`;

/** Applies the steps that are missing, all or none, and refuses a schema that this release cannot use. */
export async function migrate(transaction: SqlTransaction, schema: Schema): Promise<void> {
  await transaction.exec(LOCK_AND_PREPARE);
  const history = await transaction.query(
    'SELECT name, checksum, backward_compatible FROM schema_migrations WHERE domain = $1 ORDER BY version',
    [schema.domain],
  );
  const applied = history.rows as AppliedMigration[];
  assertUsable(schema, applied);

  for (const [index, migration] of schema.migrations.entries()) {
    if (index < applied.length) continue;
    await transaction.exec(migration.sql);
    await transaction.query(
      'INSERT INTO schema_migrations (domain, version, name, checksum, backward_compatible) VALUES ($1, $2, $3, $4, $5)',
      [schema.domain, index + 1, migration.name, checksumOf(migration), migration.backwardCompatible ?? false],
    );
  }
}

function assertUsable({ domain, migrations }: Schema, applied: AppliedMigration[]): void {
  for (const [index, step] of applied.entries()) {
    const known = migrations[index];
    if (known ? checksumOf(known) === step.checksum : step.backward_compatible) continue;
    const problem = known ? 'differs from the one in this release' : 'comes from a newer release';
    throw new DevtoolsError(
      'failed_precondition',
      `The ${domain} tables cannot be used: their migration "${step.name}" ${problem}. ` +
        'Run the release that wrote them, or restore a backup made by this one.',
    );
  }
}

/** Ignores layout, so that a checkout with other line endings has the same history. */
function checksumOf(migration: Migration): string {
  return digestOf(migration.sql.trim().replaceAll(/\s+/g, ' '));
}
