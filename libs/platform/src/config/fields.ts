import parseDuration from 'parse-duration';
import { z } from 'zod';
import { LONGEST_TIMER_MS } from '../units/index.ts';
import { expandPath } from './expand-path.ts';

// The kinds of value that a setting can have. Every one arrives as a string; an empty one counts as unset.

export function text(): z.ZodString {
  return z.string();
}

/** A value that is blanked out of every log line. */
export function secret(): z.ZodType<string, string> {
  return z.string().meta({ secret: true });
}

export function flag(): z.ZodType<boolean, string> {
  return z.stringbool({ error: 'expected true or false' });
}

export function integer(min = 0, max = Number.MAX_SAFE_INTEGER): z.ZodType<number, string> {
  return decimal(min, max).refine(Number.isInteger, 'expected a whole number');
}

export function decimal(min = 0, max = Number.MAX_SAFE_INTEGER): z.ZodType<number, string> {
  return z
    .string()
    .transform(Number)
    .pipe(z.number({ error: 'expected a number' }).min(min).max(max));
}

export function port(): z.ZodType<number, string> {
  return integer(0, 65_535);
}

/** Any letter case. */
export function choice<const Value extends string>(...values: [Value, ...Value[]]): z.ZodType<Value, string> {
  return z.string().toLowerCase().pipe(z.enum(values));
}

export function httpUrl(): z.ZodType<string, string> {
  return z.url({ protocol: /^https?$/, error: 'expected an http or https URL' });
}

/** A URL without a final slash, so that paths can be appended. */
export function baseUrl(): z.ZodType<string, string> {
  return httpUrl().transform((url) => url.replace(/\/+$/, ''));
}

export function path(): z.ZodType<string, string> {
  return z.string().transform((value) => expandPath(value));
}

/** Comma-separated. */
export function list<Item>(item: z.ZodType<Item, string>): z.ZodType<Item[], string> {
  return z
    .string()
    .transform((value) => value.split(',').flatMap((part) => part.trim() || []))
    .pipe(z.array(item));
}

/** Milliseconds, from `90s` or `30m0s`; a bare number counts seconds. */
export function duration(): z.ZodType<number, string> {
  return z
    .string()
    .transform((value) => parseDuration(/^[\d.]+$/.test(value) ? `${value}s` : value))
    .pipe(z.number({ error: 'expected a duration such as 90s or 30m' }).positive().max(LONGEST_TIMER_MS));
}
