import { Worker } from 'node:worker_threads';
import type { ProgressUpdate } from '@devtools/platform/call';
import { DevtoolsError, messageOf } from '@devtools/platform/errors';
import { readDocument } from '../read.ts';
import type { Order, Reply } from './protocol.ts';

// A child process, and not a thread: a native parser can be neither interrupted nor capped from inside.

const PROGRESS_INTERVAL_MS = 200;
const [watchdog = '', maxBytes] = process.argv.slice(2);
let reportedAt = 0;

function send(reply: Reply): void {
  process.send?.(reply);
}

function report(progress: ProgressUpdate): void {
  if (Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
  reportedAt = Date.now();
  send({ progress });
}

async function mermaidProblem(source: string): Promise<string | undefined> {
  const { default: mermaid } = await import('mermaid');
  return mermaid.parse(source).then(() => undefined, messageOf);
}

async function obey(order: Order): Promise<void> {
  reportedAt = Date.now();
  try {
    const output = order.name === 'read' ? await readDocument(order.input, report) : await mermaidProblem(order.input);
    send({ output, rss: process.memoryUsage.rss() });
  } catch (error) {
    const { code, message } =
      error instanceof DevtoolsError ? error : { code: 'internal' as const, message: messageOf(error) };
    send({ failure: { code, message }, rss: process.memoryUsage.rss() });
  }
}

new Worker(watchdog, { workerData: Number(maxBytes) }).unref();
process.on('message', (order: Order) => void obey(order));
