import { z } from 'zod';

const failure = z.object({ message: z.string().nullish(), retryable: z.boolean().nullish() });

export const taskStatus = z.object({
  task_id: z.string(),
  task_status: z.string(),
  task_position: z.number().nullish(),
  error_message: z.string().nullish(),
  failure: failure.nullish(),
});

/** Newer servers answer 200 with a `failure` where older ones answer 404. */
export const taskResult = z.object({
  failure: failure.nullish(),
  document: z.object({ md_content: z.string().nullish() }).nullish(),
  status: z.string().nullish(),
  errors: z.array(z.object({ error_message: z.string() })).catch([]),
});

export const versions = z.object({ 'docling-serve': z.string() });

/** FastAPI's `detail` is a sentence or a list of complaints. */
export const refusal = z
  .object({
    detail: z.union([
      z.string(),
      z
        .array(z.object({ loc: z.array(z.union([z.string(), z.number()])), msg: z.string() }))
        .transform((issues) => issues.map(({ loc, msg }) => `${loc.at(-1)}: ${msg}`).join('; ')),
    ]),
  })
  .transform(({ detail }) => detail.slice(0, 300));

export type TaskStatus = z.output<typeof taskStatus>;
export type TaskResult = z.output<typeof taskResult>;
