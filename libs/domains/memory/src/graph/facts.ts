import type { Entity, Relation, Skipped } from '@devtools/contracts/memory';
import { DevtoolsError } from '@devtools/platform/errors';
import type { Plain } from './rows.ts';
import type { Stamp } from './scope.ts';

export const MAX_NAME_LENGTH = 500;
const MAX_TYPE_LENGTH = 200;
/** Measured as JSON, so that any observation fits on a page. */
const MAX_OBSERVATION_LENGTH = 25_000;
const MAX_FACTS_PER_CALL = 20_000;
const PREVIEW_LENGTH = 80;

export type Skip = Plain<Skipped>;

/** Facts on their way in. Only a restored or imported one has a stamp: the others get the caller's. */
export interface NewObservation {
  text: string;
  stamp?: Stamp;
}

export interface NewEntity {
  name: string;
  type: string;
  observations: NewObservation[];
  stamp?: Stamp;
}

export interface NewRelation extends Plain<Relation> {
  stamp?: Stamp;
}

export function toNewEntity({ name, entityType, observations }: Plain<Entity>): NewEntity {
  return { name, type: entityType, observations: observations.map((text) => ({ text })) };
}

/** PostgreSQL cannot store NUL or half of a surrogate pair. */
export function cleanText(text: string): string {
  return text.replaceAll('\0', '').replaceAll(/\p{Cs}/gu, '\uFFFD');
}

/** A name or a type is one line, and is the same however it is padded or its accents are encoded. */
export function cleanLabel(label: string): string {
  return cleanText(label).trim().replaceAll(/\s+/g, ' ').normalize();
}

export function cleanRelation(relation: NewRelation): NewRelation {
  const { from, to, relationType, stamp } = relation;
  return { from: cleanLabel(from), to: cleanLabel(to), relationType: cleanLabel(relationType), stamp };
}

export function problemWithEntity({ name, type }: NewEntity): string | undefined {
  return problemWithLabel('name', name, MAX_NAME_LENGTH) ?? tooLong('entityType', type.length, MAX_TYPE_LENGTH);
}

export function problemWithRelation({ from, to, relationType }: NewRelation): string | undefined {
  return (
    problemWithLabel('from', from, MAX_NAME_LENGTH) ??
    problemWithLabel('to', to, MAX_NAME_LENGTH) ??
    problemWithLabel('relationType', relationType, MAX_TYPE_LENGTH)
  );
}

export function problemWithObservation(text: string): string | undefined {
  if (text.trim() === '') return 'the observation is empty';
  return tooLong('the observation', JSON.stringify(text).length - 2, MAX_OBSERVATION_LENGTH);
}

export function assertBatchSize(items: unknown[], observations: unknown[] = []): void {
  const facts = items.length + observations.length;
  if (facts <= MAX_FACTS_PER_CALL) return;
  throw new DevtoolsError(
    'invalid_argument',
    `One call takes up to ${MAX_FACTS_PER_CALL} facts, and this has ${facts}. Split it, or use \`mcp-devtools memory import\`.`,
  );
}

export function describeRelation({ from, relationType, to }: Plain<Relation>): string {
  return `${from} ${relationType} ${to}`;
}

export function describeObservation(entityName: string, text: string): string {
  return `${preview(entityName)}: ${preview(text)}`;
}

export function preview(text: string): string {
  return text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH).replace(/\p{Cs}/u, '')}…` : text;
}

function problemWithLabel(field: string, label: string, limit: number): string | undefined {
  return label === '' ? `${field} is empty` : tooLong(field, label.length, limit);
}

function tooLong(field: string, length: number, limit: number): string | undefined {
  return length > limit ? `${field} is longer than ${limit} characters` : undefined;
}
