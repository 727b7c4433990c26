import { DevtoolsError } from '@devtools/platform/errors';
import type { ResponseHead } from '@devtools/platform/http';
import { describeSyntaxError } from '../parsing/syntax-error.ts';

type Headers = ResponseHead['headers'];

/** A kind of document that a registry serves, and how to cut it down to what is worth caching. */
export interface Format<T> {
  /** Names it in the cache and in workers. */
  id: string;
  accept?: string;
  /** Whether a 401 to a request without a login means that there is no such thing. */
  hidesMissingAs401?: boolean;
  /** How many a second the public registry allows. */
  publicPerSecond?: number;
  /** Throws if the text is not of this format. The result must survive JSON. */
  parse(text: string, headers: Headers): T;
}

export interface Document {
  host: string;
  headers: Headers;
  body: Uint8Array;
}

export function parseDocument<T>(format: Format<T>, { host, headers, body }: Document): T {
  try {
    // A string cut from the text would keep all of the text alive in the cache; its copy does not.
    return JSON.parse(JSON.stringify(format.parse(new TextDecoder().decode(body), headers)));
  } catch (error) {
    throw new DevtoolsError('unavailable', `${host} sent an unexpected reply (${describeSyntaxError(error)}).`);
  }
}
