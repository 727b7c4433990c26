import { catalogue } from '../bedrock/catalogue.ts';
import { ecosystems } from '../ecosystems/index.ts';

/** The formats that a worker can parse, by id. */
export const LARGE_FORMATS = new Map(
  [...ecosystems.flatMap(({ source }) => source.formats), catalogue].map((format) => [format.id, format]),
);
