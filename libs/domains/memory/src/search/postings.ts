import { column, groupBy } from '../graph/rows.ts';
import type { Scope } from '../graph/scope.ts';
import type { IndexChanges } from './index-changes.ts';
import { applyChanges, blockOf, decodePostings, type Postings } from './posting-block.ts';

// Blocks travel as base64, which Node decodes natively; PGlite parses bytea in JavaScript, a byte at a time.
interface BlockRow {
  term: string;
  block: number;
  entries: string;
}

interface BlockChange {
  term: string;
  block: number;
  changes: Map<number, number>;
}

export async function readPostings({ db, namespace }: Scope, terms: string[]): Promise<Map<string, Postings>> {
  const rows = await db.$queryRaw<BlockRow[]>`
    SELECT q.term, p.block, encode(p.entries, 'base64') AS entries
    FROM unnest(${terms}::text[]) q(term), LATERAL (
      SELECT block, entries FROM memory_postings WHERE namespace_id = ${namespace.id} AND term = q.term OFFSET 0
    ) p`;
  const blocks = rows.map((row) => ({ ...row, entries: Buffer.from(row.entries, 'base64') }));
  return new Map([...groupBy(blocks, ({ term }) => term)].map(([term, group]) => [term, decodePostings(group)]));
}

/** `scope.namespace` must be as it was before the changes. */
export async function updatePostings(scope: Scope, { weights }: IndexChanges): Promise<void> {
  const { db, namespace } = scope;
  const changed = [...weights].flatMap(([term, changes]) => splitByBlock(term, changes));
  if (changed.length === 0) return;
  const mayExist = changed.filter(({ block }) => namespace.entities > 0 && block <= blockOf(namespace.lastEntityId));
  const stored = await readBlocks(scope, mayExist);
  const rows = changed.map(({ term, block, changes }): BlockRow => {
    const entries = Buffer.from(stored.get(`${block} ${term}`) ?? '', 'base64');
    return { term, block, entries: applyChanges({ block, entries }, changes).toString('base64') };
  });

  await db.$executeRaw`
    INSERT INTO memory_postings (namespace_id, term, block, entries)
    SELECT ${namespace.id}, term, block, decode(entries, 'base64')
    FROM unnest(${column(rows, 'term')}::text[], ${column(rows, 'block')}::int[], ${column(rows, 'entries')}::text[])
      q(term, block, entries)
    ON CONFLICT (namespace_id, term, block) DO UPDATE SET entries = excluded.entries`;

  const emptied = rows.filter(({ entries }) => entries === '');
  if (emptied.length === 0) return;
  await db.$executeRaw`
    DELETE FROM memory_postings
    WHERE namespace_id = ${namespace.id} AND term = ANY(${column(emptied, 'term')}::text[]) AND entries = ''`;
}

function splitByBlock(term: string, weights: Map<number, number>): BlockChange[] {
  const blocks = groupBy([...weights], ([entityId]) => blockOf(entityId));
  return [...blocks].map(([block, changes]) => ({
    term,
    block,
    changes: blocks.size > 1 ? new Map(changes) : weights,
  }));
}

async function readBlocks({ db, namespace }: Scope, keys: BlockChange[]): Promise<Map<string, string>> {
  if (keys.length === 0) return new Map();
  const rows = await db.$queryRaw<BlockRow[]>`
    SELECT q.term, q.block, encode(p.entries, 'base64') AS entries
    FROM unnest(${column(keys, 'term')}::text[], ${column(keys, 'block')}::int[]) q(term, block), LATERAL (
      SELECT entries FROM memory_postings
      WHERE namespace_id = ${namespace.id} AND term = q.term AND block = q.block LIMIT 1
    ) p`;
  return new Map(rows.map(({ term, block, entries }) => [`${block} ${term}`, entries]));
}
