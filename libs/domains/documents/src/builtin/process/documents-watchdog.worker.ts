import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';

// A thread of the child process, so that it runs while a parser holds the main one. V8's limit covers only its own heap.

const INTERVAL_MS = 100;
const maxBytes: number = workerData;
const parent = process.ppid;

setInterval(() => {
  const isOverLimit = process.memoryUsage.rss() > maxBytes;
  if (isOverLimit) writeSync(2, 'out of memory');
  if (isOverLimit || process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
}, INTERVAL_MS);
