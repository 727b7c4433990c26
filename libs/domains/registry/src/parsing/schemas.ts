import { z } from 'zod';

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
