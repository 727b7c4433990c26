import type { Additions, Relation } from '@devtools/contracts/memory';
import type { Edit } from './edit.ts';
import { entitiesByName, insertEntities, type EntityRow } from './entities.ts';
import {
  cleanLabel,
  cleanRelation,
  cleanText,
  describeObservation,
  describeRelation,
  preview,
  problemWithEntity,
  problemWithObservation,
  problemWithRelation,
  type NewEntity,
  type NewObservation,
  type NewRelation,
} from './facts.ts';
import { insertObservations, observationsOf } from './observations.ts';
import { findLinks, insertLinks, keyOfLink, type Link } from './relations.ts';
import { column, groupBy, type Plain } from './rows.ts';

export const ALREADY_THERE = 'already there';

export type Added = Partial<Omit<Plain<Additions>, 'skipped'>>;

interface Target {
  entity: EntityRow;
  observations: NewObservation[];
}

/** Creates the entities that are new, and gives the others their new observations. */
export async function addEntities(edit: Edit, input: NewEntity[]): Promise<Added> {
  const entities: NewEntity[] = [];
  for (const given of input) {
    const entity = { ...given, name: cleanLabel(given.name), type: cleanLabel(given.type) };
    const problem = problemWithEntity(entity);
    if (problem) edit.skips.add(preview(entity.name), problem);
    else entities.push(entity);
  }

  const known = await entitiesByName(edit, column(entities, 'name'));
  const created = [];
  const targets: Target[] = [];
  for (const { name, type, observations, stamp } of entities) {
    let entity = known.get(name);
    if (!entity) {
      entity = { id: ++edit.counters.lastEntityId, name, type };
      known.set(name, entity);
      created.push({ ...entity, ...(stamp ?? edit.stamp), seq: edit.tick() });
      edit.index.entity(entity.id, name, type, 1);
    } else if (type !== '' && type !== entity.type) {
      edit.skips.add(`${name}: entityType ${type}`, `it keeps its type, "${entity.type}"`);
    } else if (observations.length === 0) {
      edit.skips.add(name, ALREADY_THERE);
    }
    targets.push({ entity, observations });
  }
  await insertEntities(edit, created);
  edit.counters.entities += created.length;

  const added = await attach(edit, targets);
  const isNew = new Set(column(created, 'name'));
  return {
    entities: created.map(({ name, type }) => ({ name, entityType: type, observations: added.get(name) ?? [] })),
    observations: listed(added).filter(({ entityName }) => !isNew.has(entityName)),
  };
}

export async function addObservations(edit: Edit, input: Pick<NewEntity, 'name' | 'observations'>[]): Promise<Added> {
  const wanted = input.map(({ name, observations }) => ({ name: cleanLabel(name), observations }));
  const known = await entitiesByName(edit, column(wanted, 'name'));
  const targets: Target[] = [];
  for (const { name, observations } of wanted) {
    const entity = known.get(name);
    if (entity) targets.push({ entity, observations });
    else edit.skips.unknownEntity(name, name);
  }
  return { observations: listed(await attach(edit, targets)) };
}

export async function addRelations(edit: Edit, input: NewRelation[]): Promise<Added> {
  const links = await resolveLinks(edit, input);
  const existing = new Set((await findLinks(edit, links)).keys());
  const rows = [];
  const relations: Plain<Relation>[] = [];
  for (const { relation, ...link } of links) {
    const { stamp = edit.stamp, ...fact } = relation;
    if (existing.has(keyOfLink(link))) {
      edit.skips.add(describeRelation(fact), ALREADY_THERE);
      continue;
    }
    existing.add(keyOfLink(link));
    rows.push({ ...link, ...stamp, seq: edit.tick() });
    relations.push(fact);
  }
  await insertLinks(edit, rows);
  edit.counters.relations += rows.length;
  return { relations };
}

/** The valid relations whose ends both exist, with the ids of those ends. The others are skipped. */
export async function resolveLinks(edit: Edit, input: NewRelation[]): Promise<(Link & { relation: NewRelation })[]> {
  const relations = input.map(cleanRelation);
  const known = await entitiesByName(edit, [...column(relations, 'from'), ...column(relations, 'to')]);
  return relations.flatMap((relation) => {
    const [source, target] = [known.get(relation.from), known.get(relation.to)];
    const problem = problemWithRelation(relation);
    if (problem) edit.skips.add(preview(describeRelation(relation)), problem);
    else if (source && target)
      return { sourceId: source.id, targetId: target.id, type: relation.relationType, relation };
    else edit.skips.unknownEntity(describeRelation(relation), source ? relation.to : relation.from);
    return [];
  });
}

/** Writes the observations that are new to their entities, and returns their texts by entity name. */
async function attach(edit: Edit, targets: Target[]): Promise<Map<string, string[]>> {
  const wanted = targets.flatMap(({ entity, observations }) =>
    observations.map(({ text, stamp }) => ({ entity, text: cleanText(text), stamp })),
  );
  const ofOldEntities = wanted.filter(({ entity }) => entity.id <= edit.namespace.lastEntityId);
  const oldIds = new Set(ofOldEntities.map(({ entity }) => entity.id));
  const stored = await observationsOf(edit, [...oldIds], { texts: column(ofOldEntities, 'text') });
  const existing = new Set(stored.map(({ entityId, text }) => `${entityId} ${text}`));

  const rows = [];
  for (const { entity, text, stamp = edit.stamp } of wanted) {
    const key = `${entity.id} ${text}`;
    const problem = existing.has(key) ? ALREADY_THERE : problemWithObservation(text);
    if (problem) {
      edit.skips.add(describeObservation(entity.name, text), problem);
      continue;
    }
    existing.add(key);
    rows.push({ entityId: entity.id, entityName: entity.name, text, seq: edit.tick(), ...stamp });
    edit.index.observation(entity.id, text, 1);
  }
  await insertObservations(edit, rows);
  edit.counters.observations += rows.length;
  const groups = groupBy(rows, ({ entityName }) => entityName);
  return new Map([...groups].map(([name, group]) => [name, column(group, 'text')]));
}

function listed(added: Map<string, string[]>): Plain<Additions>['observations'] {
  return [...added].map(([entityName, contents]) => ({ entityName, contents }));
}
