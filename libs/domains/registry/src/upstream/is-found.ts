import type { HttpResponse } from '@devtools/platform/http';

/** True for a success and false for "no such thing". Throws for any other reply. */
export function isFound(response: HttpResponse): boolean {
  return response.status !== 404 && response.status !== 410 && response.requireOk().ok;
}
