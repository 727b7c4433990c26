// Preloaded with --expose-gc. Answers each request with the megabytes that survive a full collection.
import { createServer } from 'node:http';

createServer((_request, response) => {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  response.end(String((heapUsed + external) / 2 ** 20));
})
  .listen(Number(process.env.HEAP_PROBE_PORT), '127.0.0.1')
  .unref();
