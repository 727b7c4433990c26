import { decodeHTML } from 'entities/decode';
import { z } from 'zod';
import type { Result } from '../provider.ts';
import { lenient, listOf, optionalText, tidy } from '../results.ts';

const count = lenient(
  z
    .int()
    .nonnegative()
    .max(2 ** 32 - 1),
);
const query = lenient(z.object({ altered: optionalText }));
/** Brave escapes its text as HTML, and some of it is highlighted whatever the request says. */
const snippet = optionalText.transform((text = '') => decodeHTML(text.replace(/<\/?strong>/g, '')));

const hit = z
  .object({
    title: snippet,
    url: z.string(),
    description: snippet,
    age: optionalText,
    properties: lenient(z.object({ url: optionalText, format: optionalText, width: count, height: count })),
    video: lenient(z.object({ duration: optionalText, views: lenient(z.number()), creator: optionalText })),
  })
  .transform(({ age, properties: { url: imageUrl, ...image } = {}, video, ...result }): Result =>
    tidy({ ...result, metadata: { age, imageUrl, ...image, ...video } }),
  );

const place = z
  .object({
    id: z.string(),
    title: snippet,
    url: optionalText,
    description: snippet,
    postal_address: lenient(z.object({ displayAddress: optionalText })),
    contact: lenient(z.object({ telephone: optionalText })),
    rating: lenient(z.object({ ratingValue: lenient(z.number()), reviewCount: count })),
    opening_hours: lenient(z.object({ current_day: z.array(z.object({ opens: z.string(), closes: z.string() })) })),
    coordinates: lenient(z.array(z.number())),
  })
  .transform((found): Place => ({
    id: found.id,
    title: found.title,
    url: found.url ?? '',
    description: found.description,
    metadata: {
      address: found.postal_address?.displayAddress,
      phone: found.contact?.telephone,
      rating: found.rating?.ratingValue,
      reviewCount: found.rating?.reviewCount,
      hours: found.opening_hours?.current_day.map(({ opens, closes }) => `${opens}-${closes}`).join(', '),
      coordinates: found.coordinates,
    },
  }));

export interface Place extends Result {
  id: string;
}

/** A section is left out when nothing was found, so only the other fields tell this from any JSON object. */
export const webReply = z
  .object({
    type: optionalText,
    query,
    web: z.object({ results: listOf(hit) }).nullish(),
    locations: z.object({ results: listOf(place) }).nullish(),
  })
  .refine((reply) => reply.type === 'search' || reply.query || reply.web || reply.locations, 'not a search result');

export const verticalReply = z.object({ query, results: listOf(hit) });
export const placesReply = z.object({ results: listOf(place) });
export const descriptionsReply = z.object({
  results: z.array(lenient(z.object({ id: z.string(), description: snippet }))),
});
export const errorReply = z.object({ error: z.object({ code: optionalText, detail: optionalText }) });
