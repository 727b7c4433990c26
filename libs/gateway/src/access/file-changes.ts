import { type Stats, statSync } from 'node:fs';
import { stat } from 'node:fs/promises';

const POLL_MS = 1000;

/**
 * Reports each change to a file since this process started, with its new size, until the returned function is called.
 * It polls, because Kubernetes and editors replace the file and a watch would stay with the old one. Node's `watchFile`
 * would miss a change made during start-up, such as a key being withdrawn.
 */
export function followFile(path: string, changed: (size: number) => Promise<void>): () => void {
  const first = statSync(path, { throwIfNoEntry: false });
  let seen = first && first.ctimeMs > performance.timeOrigin ? 'written since the start' : versionOf(first);

  async function poll(): Promise<void> {
    const now = await stat(path).catch(() => undefined);
    if (versionOf(now) === seen) return;
    seen = versionOf(now);
    await changed(now?.size ?? 0);
  }
  const timer = setInterval(() => void poll(), POLL_MS).unref();
  return () => clearInterval(timer);
}

function versionOf(file: Stats | undefined): string {
  return file ? `${file.ino} ${file.size} ${file.mtimeMs}` : 'missing';
}
