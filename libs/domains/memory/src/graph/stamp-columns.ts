import { Prisma } from '../generated/prisma/client.ts';
import { column } from './rows.ts';
import type { Stamp } from './scope.ts';

/** The arguments of `unnest` for the four columns that every fact ends with: seq, written_at, author_id, author_name. */
export function stampColumns(rows: (Stamp & { seq: number })[]): Prisma.Sql {
  const times = rows.map(({ writtenAt }) => writtenAt.toISOString());
  return Prisma.sql`${column(rows, 'seq')}::int[], ${times}::text[]::timestamptz[],
    ${column(rows, 'authorId')}::text[], ${column(rows, 'authorName')}::text[]`;
}
