/** The JSON Lines of mcp-devtools and server-memory. The `written` fields are ours, and those two ignore them. */
import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { cleanLabel, type NewEntity, type NewRelation, preview } from '../graph/facts.ts';
import type { Stamp } from '../graph/scope.ts';

const written = z
  .object({ at: z.iso.datetime({ offset: true }), id: z.string().max(1000), by: z.string().max(1000) })
  .transform(({ at, id, by }): Stamp => ({
    writtenAt: new Date(at),
    authorId: cleanLabel(id),
    authorName: cleanLabel(by),
  }));

/** server-memory stored whatever a model sent, so an observation can be a number or an object. */
const observation = z.unknown().transform((value) => (typeof value === 'string' ? value : JSON.stringify(value)));

const entityRecord = z.looseObject({
  type: z.literal('entity'),
  name: z.string(),
  entityType: z.string().nullish(),
  // Go writes an empty list as null.
  observations: z.preprocess(
    (value) => [value].flat().filter((item) => item !== null && item !== undefined),
    z.array(observation),
  ),
  written: written.optional(),
  observationsWritten: z.array(written).optional(),
});

const record = z.discriminatedUnion('type', [
  entityRecord,
  z.object({
    type: z.literal('relation'),
    from: z.string(),
    to: z.string(),
    relationType: z.string(),
    written: written.optional(),
  }),
]);

const utf8 = new TextDecoder();

/** server-memory ends its file without a newline, so `cat` runs two records together. No JSON string can hold this. */
const SEAM = /(?<=\})(?=\{"type":)/;
const DOCUMENT_START = /^(\[|\{$|\{\s*"(entities|relations)"\s*:)/;
const NOT_JSON_LINES =
  'this starts a JSON document, not JSON Lines. Put each entity and relation on a line of its own, with its "type"';

export type ParsedRecord = { entity?: NewEntity; relation?: NewRelation; problem?: string };

/** A blank line gives nothing. With `keepAuthors`, facts keep the author and date that the line records. */
export function parseLine(bytes: Uint8Array, keepAuthors: boolean): ParsedRecord[] {
  if (!isUtf8(bytes)) return [{ problem: 'not UTF-8 text' }];
  const text = utf8.decode(bytes).trim();
  if (text === '') return [];
  if (DOCUMENT_START.test(text)) return [{ problem: NOT_JSON_LINES }];
  return text.split(SEAM).map((part) => parseRecord(part, keepAuthors));
}

function parseRecord(text: string, keepAuthors: boolean): ParsedRecord {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return { problem: 'not a whole JSON object' };
  }

  const { data, error } = record.safeParse(json);
  if (!data) {
    const [issue] = error.issues;
    return {
      problem: issue?.path.length ? `${issue.path.join('.')}: ${issue.message}` : 'not an entity or a relation',
    };
  }
  const stamp = keepAuthors ? data.written : undefined;
  if (data.type === 'relation') {
    return { relation: { from: data.from, to: data.to, relationType: data.relationType, stamp } };
  }
  const stamps = keepAuthors ? data.observationsWritten : undefined;
  const observations = data.observations.map((text, index) => ({ text, stamp: stamps?.[index] }));
  const entity = { name: data.name, type: data.entityType ?? '', observations, stamp };
  // Without observations, another field may well hold them under a wrong name.
  const stray = observations.length === 0 && Object.keys(data).find((key) => !Object.hasOwn(entityRecord.shape, key));
  return { entity, problem: stray ? `it has no observations, and its "${preview(stray)}" was left out` : undefined };
}

export function entityLine({ name, type, observations, stamp }: NewEntity): string {
  return `${JSON.stringify({
    type: 'entity',
    name,
    entityType: type,
    observations: observations.map(({ text }) => text),
    written: writtenFieldOf(stamp),
    observationsWritten: stamp && observations.map((observation) => writtenFieldOf(observation.stamp)),
  })}\n`;
}

export function relationLine({ from, to, relationType, stamp }: NewRelation): string {
  return `${JSON.stringify({ type: 'relation', from, to, relationType, written: writtenFieldOf(stamp) })}\n`;
}

function writtenFieldOf(stamp: Stamp | undefined): z.input<typeof written> | undefined {
  return stamp && { at: stamp.writtenAt.toISOString(), id: stamp.authorId, by: stamp.authorName };
}
