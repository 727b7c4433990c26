import type { Deletions, Observations } from '@devtools/contracts/memory';
import { Prisma } from '../generated/prisma/client.ts';
import { resolveLinks } from './add.ts';
import type { Edit } from './edit.ts';
import { entitiesByName } from './entities.ts';
import { cleanLabel, cleanText, describeObservation, describeRelation, type NewRelation } from './facts.ts';
import { observationsOf } from './observations.ts';
import { findLinks, keyOfLink, relationsTouching } from './relations.ts';
import { column, groupBy, type Plain } from './rows.ts';

export type Deleted = Partial<Omit<Plain<Deletions>, 'skipped'>>;

/** The id of the deletion that takes each row, by the row's key. */
type Marks = Map<number, number>;

/** Each entity goes with its observations and relations, in one deletion. */
export async function deleteEntities(edit: Edit, input: string[]): Promise<Deleted> {
  const names = [...new Set(input.map(cleanLabel))];
  const known = await entitiesByName(edit, names);
  const entities = names.flatMap((name) => known.get(name) ?? []);
  for (const name of names) if (!known.has(name)) edit.skips.unknownEntity(name, name);
  const ids = column(entities, 'id');
  const observations = groupBy(await observationsOf(edit, ids), ({ entityId }) => entityId);
  const relations = groupBy(await relationsTouching(edit, ids), ({ anchorId }) => anchorId);

  const marks = { entities: new Map(), observations: new Map(), relations: new Map() } satisfies Record<string, Marks>;
  for (const { id, name, type } of entities) {
    const deletion = edit.record({ operation: 'delete_entities', entity: name, fact: type });
    marks.entities.set(id, deletion);
    edit.index.entity(id, name, type, -1);
    for (const { seq, text } of observations.get(id) ?? []) {
      marks.observations.set(seq, deletion);
      edit.index.observation(id, text, -1);
    }
    for (const { seq } of relations.get(id) ?? []) if (!marks.relations.has(seq)) marks.relations.set(seq, deletion);
  }
  return {
    ids: [...marks.entities.values()],
    entities: await markDeleted(edit, 'entities', marks.entities),
    observations: await markDeleted(edit, 'observations', marks.observations),
    relations: await markDeleted(edit, 'relations', marks.relations),
  };
}

export async function deleteObservations(edit: Edit, input: Plain<Observations>[]): Promise<Deleted> {
  const wanted = input.map(({ entityName, contents }) => ({
    name: cleanLabel(entityName),
    texts: contents.map(cleanText),
  }));
  const known = await entitiesByName(edit, column(wanted, 'name'));
  const stored = await observationsOf(edit, column([...known.values()], 'id'), {
    texts: column(wanted, 'texts').flat(),
  });
  const seqs = new Map(stored.map(({ entityId, text, seq }) => [`${entityId} ${text}`, seq]));

  const marks: Marks = new Map();
  for (const { name, texts } of wanted) {
    const entity = known.get(name);
    if (!entity) {
      edit.skips.unknownEntity(name, name);
      continue;
    }
    for (const text of texts) {
      const seq = seqs.get(`${entity.id} ${text}`);
      if (seq === undefined) {
        edit.skips.add(describeObservation(name, text), 'no such observation; give its exact text');
      } else if (!marks.has(seq)) {
        marks.set(seq, edit.record({ operation: 'delete_observations', entity: name, fact: text }));
        edit.index.observation(entity.id, text, -1);
      }
    }
  }
  return { ids: [...marks.values()], observations: await markDeleted(edit, 'observations', marks) };
}

export async function deleteRelations(edit: Edit, input: NewRelation[]): Promise<Deleted> {
  const links = await resolveLinks(edit, input);
  const seqs = await findLinks(edit, links);
  const marks: Marks = new Map();
  for (const { relation, ...link } of links) {
    const seq = seqs.get(keyOfLink(link));
    const fact = describeRelation(relation);
    if (seq === undefined) {
      edit.skips.add(fact, 'no such relation');
    } else if (!marks.has(seq)) {
      marks.set(seq, edit.record({ operation: 'delete_relations', entity: relation.from, target: relation.to, fact }));
    }
  }
  return { ids: [...marks.values()], relations: await markDeleted(edit, 'relations', marks) };
}

async function markDeleted(edit: Edit, kind: 'entities' | 'observations' | 'relations', marks: Marks): Promise<number> {
  if (marks.size === 0) return 0;
  const table = Prisma.raw(`memory_${kind}`);
  const key = Prisma.raw(kind === 'entities' ? 'id' : 'seq');
  await edit.db.$executeRaw`
    UPDATE ${table} t SET deleted_seq = q.deletion
    FROM unnest(${[...marks.keys()]}::int[], ${[...marks.values()]}::int[]) q(key, deletion), LATERAL (
      SELECT ctid AS place FROM ${table} WHERE namespace_id = ${edit.namespace.id} AND ${key} = q.key LIMIT 1
    ) found
    WHERE t.ctid = found.place`;
  edit.counters[kind] -= marks.size;
  return marks.size;
}
