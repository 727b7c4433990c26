import { z } from 'zod';
import type { Result } from './provider.ts';

const LONGEST_TITLE = 200;
const LONGEST_DESCRIPTION = 500;

/** A field that is missing, null or of another type counts as absent. */
export function lenient<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema.optional().catch(undefined);
}

export const optionalText = lenient(z.string());

/** Drops a bad item rather than the whole reply. If all are bad, the format has changed, and that is no empty result. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(lenient(item))
    .refine((items) => items.length === 0 || items.some((entry) => entry !== undefined), 'no item can be read')
    .transform((items) => items.filter((entry) => entry !== undefined));
}

export function isWebAddress(url: string): boolean {
  return /^https?:\/\//i.test(url);
}

export function tidy(result: Result): Result {
  return {
    ...result,
    title: oneLine(result.title, LONGEST_TITLE),
    description: oneLine(result.description, LONGEST_DESCRIPTION),
  };
}

function oneLine(text: string, longest: number): string {
  const characters = Array.from(text.replace(/\s+/g, ' ').trim());
  return characters.length > longest ? `${characters.slice(0, longest).join('')}…` : characters.join('');
}
