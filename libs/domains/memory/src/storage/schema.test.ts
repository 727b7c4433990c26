import { readFileSync } from 'node:fs';
import { migrate } from '@devtools/platform/database';
import { PGlite } from '@electric-sql/pglite';
import { btree_gin } from '@electric-sql/pglite/contrib/btree_gin';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { expect, onTestFinished, test } from 'vitest';
import { MEMORY_SCHEMA } from './migrations/index.ts';

const SQL_TYPES = { Int: 'int4', String: 'text', Boolean: 'bool', Bytes: 'bytea', DateTime: 'timestamptz' };
const INDEX_KINDS = { id: 'primary', unique: 'unique', index: 'index' };

/** One line for each column and index that schema.prisma declares. */
function declared() {
  const schema = readFileSync(new URL('../../prisma/schema.prisma', import.meta.url), 'utf8');
  return [...schema.matchAll(/^model \w+ \{(.*?)^\}/gms)].flatMap(([, model]) => {
    const table = /@@map\("(\w+)"\)/.exec(model!)![1];
    const columnOf = new Map<string, string>();
    const lines = [];
    for (const [, field, type, optional, rest] of model!.matchAll(/^ {2}(\w+) +(\w+)(\??)(.*)$/gm)) {
      const column = /@map\("(\w+)"\)/.exec(rest!)?.[1] ?? field!;
      columnOf.set(field!, column);
      lines.push(
        `${table}.${column} ${SQL_TYPES[type!]} null=${optional === '?'} default=${rest!.includes('@default')}`,
      );
      if (rest!.includes('@id')) lines.push(`${table} primary (${column})`);
    }
    for (const [, kind, fields, rest] of model!.matchAll(/@@(id|unique|index)\(\[(.*)\](.*)/g)) {
      const columns = fields!.split(', ').map((field) => columnOf.get(/^\w+/.exec(field)![0]));
      const where = /where: raw\("(.*?)"\)/.exec(rest!)?.[1];
      lines.push(`${table} ${INDEX_KINDS[kind!]} (${columns.join(',')})${where ? ` (${where})` : ''}`);
    }
    return lines;
  });
}

const MIGRATED = `
  SELECT format('%s.%s %s null=%s default=%s', table_name, column_name, udt_name,
    (is_nullable = 'YES')::text, (column_default IS NOT NULL)::text) AS line
  FROM information_schema.columns WHERE table_name LIKE 'memory%'
  UNION ALL
  SELECT format('%s %s (%s)%s', indrelid::regclass,
    CASE WHEN indisprimary THEN 'primary' WHEN indisunique THEN 'unique' ELSE 'index' END,
    (SELECT string_agg(attname, ',' ORDER BY attnum) FROM pg_attribute WHERE attrelid = indexrelid),
    ' ' || pg_get_expr(indpred, indrelid))
  FROM pg_index WHERE indrelid::regclass::text LIKE 'memory%'`;

test('the Prisma schema and the migrations describe the same tables', { timeout: 120_000 }, async () => {
  const database = await PGlite.create({ extensions: { pg_trgm, btree_gin } });
  onTestFinished(() => database.close());
  await database.transaction((transaction) => migrate(transaction, MEMORY_SCHEMA));
  const { rows } = await database.query<{ line: string }>(MIGRATED);
  expect(rows.length).toBeGreaterThan(50);
  expect(rows.map(({ line }) => line).sort()).toEqual(declared().sort());
});
