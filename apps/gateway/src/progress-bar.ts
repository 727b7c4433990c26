import { stripVTControlCharacters } from 'node:util';
import type { ProgressUpdate } from '@devtools/platform/call';

const WIDTH = 24;
const CLEAR_LINE = '\r\u001B[K';

/** Draws on a terminal, and stays silent in a pipe. */
export function progressBar(terminal: NodeJS.WriteStream): {
  show: (update: ProgressUpdate) => void;
  clear: () => void;
} {
  function draw(line: string): void {
    if (terminal.isTTY) terminal.write(CLEAR_LINE + line.slice(0, (terminal.columns || 80) - 1));
  }
  return {
    show({ progress, total, message = '' }) {
      const share = total ? Math.min(1, Math.max(0, progress / total)) : undefined;
      const bar =
        share === undefined ? '…' : `[${'#'.repeat(share * WIDTH).padEnd(WIDTH)}] ${Math.floor(share * 100)}%`;
      draw(`${bar} ${stripVTControlCharacters(message).replace(/\s+/g, ' ')}`);
    },
    clear: () => draw(''),
  };
}
