import { messageOf } from '@devtools/platform/errors';
import { XMLParser } from 'fast-xml-parser';
import { FAILSAFE_SCHEMA, load, Type } from 'js-yaml';
import { z } from 'zod';

const MAX_PROBLEM_LENGTH = 200;

// By default both parsers would turn the version `1.10` into the number 1.1.
const xmlParser = new XMLParser({ parseTagValue: false, removeNSPrefix: true });

const yamlSchema = FAILSAFE_SCHEMA.extend({
  implicit: [new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' })],
  // Compose has tags of its own, such as `!reset`.
  explicit: (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('!', { kind, multi: true })),
});

export function parseXml(text: string): unknown {
  return xmlParser.parse(text.trimStart(), true);
}

export function parseYaml(text: string): unknown {
  return load(text, { schema: yamlSchema, json: true });
}

/** A schema that gives a value even where its key is missing. */
type Defaulted<T> = z.ZodPipe<z.ZodOptional, z.ZodType<T>>;

/** A value that is left out when it has another shape, since old and hand-written documents stray. */
export function lenient<T>(schema: z.ZodType<T>): z.ZodCatch<z.ZodOptional<z.ZodType<T>>> {
  return schema.optional().catch(undefined);
}

export const optionalText = lenient(z.string().min(1));

/** One value or many, as XML has them, with each misshapen item dropped by itself. */
export function listOf<T>(item: z.ZodType<T>): Defaulted<T[]> {
  return z
    .unknown()
    .optional()
    .transform((value) => [value ?? []].flat().flatMap((entry) => item.safeParse(entry).data ?? []));
}

/** A table that may be absent or empty. */
export function tableOf<T>(value: z.ZodType<T>): Defaulted<Record<string, T>> {
  return z
    .record(z.string(), value)
    .nullish()
    .transform((table) => table ?? {});
}

/** One line that says what is wrong with a document. */
export function describeSyntaxError(error: unknown): string {
  if (error instanceof z.ZodError) return z.prettifyError(error).replace('✖ ', '').split('\n').slice(0, 2).join('');
  const position = z.object({ line: z.number() }).safeParse(error).data;
  const [summary = ''] = messageOf(error).slice(0, MAX_PROBLEM_LENGTH).split('\n');
  return position ? `${summary} (line ${position.line})` : summary.replace(/:(\d+):(?:\d+|undefined)$/, ' (line $1)');
}
