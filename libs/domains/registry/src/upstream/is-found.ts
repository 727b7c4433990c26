import { DevtoolsError } from '@devtools/platform/errors';
import type { HttpResponse } from '@devtools/platform/http';

/** What Go's proxy says, with a 404, when the module's own host is slow. */
const GAVE_UP = 'not found: fetch timed out';

/** True for a success and false for "no such thing". Throws for any other reply. */
export function isFound(response: HttpResponse): boolean {
  if (response.status !== 404 && response.status !== 410) return response.requireOk().ok;
  if (!response.body.includes(GAVE_UP)) return false;
  throw new DevtoolsError('unavailable', `${response.url.host} timed out fetching it from its source. Try again.`);
}
