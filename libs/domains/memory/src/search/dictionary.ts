import { Prisma } from '../generated/prisma/client.ts';
import { column, groupBy } from '../graph/rows.ts';
import type { Scope } from '../graph/scope.ts';
import { termOf } from './english.ts';
import type { IndexChanges } from './index-changes.ts';
import type { QueryWord } from './query.ts';
import { closest, isCorrectable, slipsOf } from './spelling.ts';

const MAX_EXTENSIONS = 24;
const MAX_SIMILAR = 40;
const CLOSE_SIMILARITY = '0.4';
const LOOSE_SIMILARITY = '0.2';
const MIN_INFIX = 4;
const AFTER_EVERY_CHARACTER = '\u{10FFFF}';

export interface DictionaryWord {
  word: string;
  term: string;
  uses: number;
}

type Found = DictionaryWord & { position: number };

/** For each word, the dictionary's entries whose term starts with its term. */
export async function findExtensions(
  { db, namespace }: Scope,
  words: QueryWord[],
): Promise<Map<QueryWord, DictionaryWord[]>> {
  if (words.length === 0) return new Map();
  const found = await db.$queryRaw<Found[]>`
    SELECT q.position::int, w.*
    FROM unnest(${column(words, 'term')}::text[]) WITH ORDINALITY q(term, position), LATERAL (
      SELECT word, term, uses FROM memory_words
      WHERE namespace_id = ${namespace.id} AND term >= q.term AND term < q.term || ${AFTER_EVERY_CHARACTER}
      ORDER BY term LIMIT ${MAX_EXTENSIONS}
    ) w`;
  return byWord(words, found);
}

/** For each word, the entries that contain it and, for typos, those that are spelt much like it. */
export async function findLookAlikes(
  scope: Scope,
  words: QueryWord[],
  typos: boolean,
): Promise<Map<QueryWord, DictionaryWord[]>> {
  const sources = typos ? [containing(scope), similar(scope)] : [containing(scope)];
  const found = await searchTrigrams(scope, words, CLOSE_SIMILARITY, sources);
  if (!typos) return found;

  function extend(more: Map<QueryWord, DictionaryWord[]>): void {
    for (const [word, entries] of more) {
      const known = found.get(word) ?? [];
      found.set(word, [...known, ...entries.filter((entry) => !known.some((other) => other.word === entry.word))]);
    }
  }

  extend(await findSlips(scope, words));
  // The lower threshold matches many times more words, so it is only for those that are still unexplained.
  const unexplained = words.filter((word) => closest(word.word, found.get(word) ?? [])[0]?.edits !== 1);
  extend(await searchTrigrams(scope, unexplained, LOOSE_SIMILARITY, [similar(scope)]));
  return found;
}

async function searchTrigrams(
  { db }: Scope,
  words: QueryWord[],
  similarity: string,
  sources: Prisma.Sql[],
): Promise<Map<QueryWord, DictionaryWord[]>> {
  if (words.length === 0) return new Map();
  await db.$executeRaw`
    SELECT set_config('pg_trgm.similarity_threshold', ${similarity}, true), set_config('enable_bitmapscan', 'on', true)`;
  const found = await db.$queryRaw<Found[]>`
    SELECT q.position::int, w.* FROM unnest(${column(words, 'word')}::text[]) WITH ORDINALITY q(typed, position),
      LATERAL (${Prisma.join(sources, ' UNION ')}) w`;
  return byWord(words, found);
}

/** A correctable word has only letters, so it holds no wildcard of LIKE. */
function containing({ namespace }: Scope): Prisma.Sql {
  return Prisma.sql`(
    SELECT word, term, uses FROM memory_words
    WHERE length(q.typed) >= ${MIN_INFIX} AND trigram_scope = ${namespace.id} AND word LIKE '%' || q.typed || '%'
    ORDER BY uses DESC, word LIMIT ${MAX_EXTENSIONS})`;
}

function similar({ namespace }: Scope): Prisma.Sql {
  return Prisma.sql`(
    SELECT word, term, uses FROM memory_words WHERE trigram_scope = ${namespace.id} AND word % q.typed
    ORDER BY word <-> q.typed, word LIMIT ${MAX_SIMILAR})`;
}

async function findSlips({ db, namespace }: Scope, words: QueryWord[]): Promise<Map<QueryWord, DictionaryWord[]>> {
  if (words.length === 0) return new Map();
  const slips = words.flatMap(({ word }, index) =>
    slipsOf(word).map((slip) => ({ position: index + 1, word: slip, term: termOf(slip) })),
  );
  const found = await db.$queryRaw<Found[]>`
    SELECT q.position, w.*
    FROM unnest(${column(slips, 'position')}::int[], ${column(slips, 'term')}::text[], ${column(slips, 'word')}::text[])
      q(position, term, word), LATERAL (
      SELECT word, term, uses FROM memory_words
      WHERE namespace_id = ${namespace.id} AND term = q.term AND word = q.word LIMIT 1
    ) w`;
  return byWord(words, found);
}

export async function updateDictionary({ db, namespace }: Scope, changes: IndexChanges): Promise<void> {
  const words = [...changes.words].map(([word, { term, uses }]) => ({
    word,
    term,
    uses,
    scope: isCorrectable(word) ? namespace.id : 0,
  }));
  if (words.length === 0) return;
  await db.$executeRaw`
    INSERT INTO memory_words (namespace_id, term, word, uses, trigram_scope)
    SELECT ${namespace.id}, term, word, uses, nullif(scope, 0)
    FROM unnest(${column(words, 'term')}::text[], ${column(words, 'word')}::text[], ${column(words, 'uses')}::int[],
      ${column(words, 'scope')}::int[]) q(term, word, uses, scope)
    ON CONFLICT (namespace_id, term, word) DO UPDATE SET uses = memory_words.uses + excluded.uses`;

  const lessUsed = words.filter(({ uses }) => uses <= 0);
  if (lessUsed.length === 0) return;
  await db.$executeRaw`
    DELETE FROM memory_words
    WHERE namespace_id = ${namespace.id} AND term = ANY(${column(lessUsed, 'term')}::text[]) AND uses <= 0`;
}

function byWord(words: QueryWord[], found: Found[]): Map<QueryWord, DictionaryWord[]> {
  const groups = groupBy(found, ({ position }) => position);
  return new Map(words.map((word, index) => [word, groups.get(index + 1) ?? []]));
}
