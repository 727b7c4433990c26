/** The JSON Lines of mcp-devtools and server-memory. The `written` fields are ours, and those two ignore them. */
import { z } from 'zod';
import { cleanLabel, type NewEntity, type NewRelation } from '../graph/facts.ts';
import type { Stamp } from '../graph/scope.ts';

const written = z
  .object({ at: z.iso.datetime({ offset: true }), id: z.string().max(1000), by: z.string().max(1000) })
  .transform(({ at, id, by }): Stamp => ({
    writtenAt: new Date(at),
    authorId: cleanLabel(id),
    authorName: cleanLabel(by),
  }));

const line = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('entity'),
    name: z.string(),
    entityType: z.string().nullish(),
    // Go writes an empty list as null.
    observations: z.array(z.string()).nullable(),
    written: written.optional(),
    observationsWritten: z.array(written).optional(),
  }),
  z.object({
    type: z.literal('relation'),
    from: z.string(),
    to: z.string(),
    relationType: z.string(),
    written: written.optional(),
  }),
]);

const utf8 = new TextDecoder('utf-8', { fatal: true });

export type ParsedLine = { entity?: NewEntity; relation?: NewRelation; problem?: string };

/** A blank line gives nothing. With `keepAuthors`, facts keep the author and date that the line records. */
export function parseLine(bytes: Uint8Array, keepAuthors: boolean): ParsedLine {
  let json: unknown;
  try {
    const text = utf8.decode(bytes).trim();
    if (text === '') return {};
    json = JSON.parse(text);
  } catch (error) {
    return { problem: error instanceof SyntaxError ? 'not a whole JSON object' : 'not UTF-8 text' };
  }

  const { data, error } = line.safeParse(json);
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
  const observations = (data.observations ?? []).map((text, index) => ({ text, stamp: stamps?.[index] }));
  return { entity: { name: data.name, type: data.entityType ?? '', observations, stamp } };
}

export function entityLine({ name, type, observations, stamp }: NewEntity): string {
  return `${JSON.stringify({
    type: 'entity',
    name,
    entityType: type,
    observations: observations.map(({ text }) => text),
    written: format(stamp),
    observationsWritten: stamp && observations.map((observation) => format(observation.stamp)),
  })}\n`;
}

export function relationLine({ from, to, relationType, stamp }: NewRelation): string {
  return `${JSON.stringify({ type: 'relation', from, to, relationType, written: format(stamp) })}\n`;
}

function format(stamp: Stamp | undefined): z.input<typeof written> | undefined {
  return stamp && { at: stamp.writtenAt.toISOString(), id: stamp.authorId, by: stamp.authorName };
}
