import { z } from 'zod';
import type { Result } from '../provider.ts';
import { lenient, listOf, optionalText, tidy } from '../results.ts';

const hit = z
  .object({
    title: optionalText,
    url: z.string(),
    content: optionalText,
    publishedDate: optionalText,
    template: optionalText,
    category: optionalText,
    img_src: optionalText,
    img_format: optionalText,
    resolution: optionalText,
    length: lenient(z.union([z.string(), z.number().transform((seconds) => `${Math.round(seconds)} s`)])),
    author: optionalText,
  })
  .transform((found): Result => {
    // Other results have an `img_src` too, which is only a thumbnail.
    const isImage = found.template === 'images.html' || found.category === 'images';
    const [, width, height] = /^(\d{1,6})\s*[x×]\s*(\d{1,6})$/.exec(found.resolution ?? '')?.map(Number) ?? [];
    const image = { imageUrl: found.img_src?.replace(/^\/\//, 'https://'), format: found.img_format, width, height };
    return tidy({
      title: found.title ?? '',
      url: found.url,
      description: found.content ?? '',
      metadata: {
        age: found.publishedDate?.slice(0, 10),
        duration: found.length,
        creator: found.author,
        ...(isImage && image),
      },
    });
  });

export const searchReply = z.object({
  results: listOf(hit),
  /** Pairs of an engine and what went wrong. */
  unresponsive_engines: z
    .array(z.array(z.unknown()).transform(([engine, why]) => `${String(engine)}: ${String(why)}`))
    .default([]),
});
