import type { ServerResponse } from 'node:http';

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
