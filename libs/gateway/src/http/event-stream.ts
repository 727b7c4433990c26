import type { ServerResponse } from 'node:http';
import { LONGEST_TIMER_MS } from '@devtools/platform/units';

export function startEventStream(response: ServerResponse): void {
  response.writeHead(200, {
    'content-type': 'text/event-stream',
    'cache-control': 'no-cache, no-transform',
    'x-accel-buffering': 'no',
  });
}

/** `data` must be one line, as JSON is. */
export function writeEvent(response: ServerResponse, event: 'message' | 'endpoint', data: string): void {
  response.write(`event: ${event}\ndata: ${data}\n\n`);
}

/** Runs `end` when a token expires, unless the function that it returns is called first. */
export function atExpiry(expiresAt: number | undefined, end: () => void): () => void {
  const timer =
    expiresAt === undefined ? undefined : setTimeout(end, Math.min(expiresAt - Date.now(), LONGEST_TIMER_MS));
  return () => clearTimeout(timer);
}
