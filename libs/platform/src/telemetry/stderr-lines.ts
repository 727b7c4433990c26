import { MEGABYTE } from '../units/index.ts';
import { withoutSecrets } from './redaction.ts';

/** Past this much that nobody has read, lines are dropped: a stalled log reader must not stall or fill the process. */
const MOST_UNREAD_BYTES = 32 * MEGABYTE;

let batch = '';
let droppedLines = 0;

function flush(): void {
  if (batch === '') return;
  if (process.stderr.writableLength > MOST_UNREAD_BYTES) {
    droppedLines += batch.split('\n').length - 1;
  } else {
    if (droppedLines > 0)
      batch += `${JSON.stringify({ level: 'error', time: Date.now(), droppedLines, msg: 'The log was not being read' })}\n`;
    droppedLines = 0;
    process.stderr.write(withoutSecrets(batch));
  }
  batch = '';
}

process.on('exit', flush);
// A reader that has gone is no reason to stop serving.
process.stderr.on('error', () => {});

/** Writes once for each turn of the event loop, since a write for each line would cost a fifth of a call. */
export const stderrLines = {
  write(line: string): void {
    if (batch === '') setImmediate(flush);
    batch += line;
  },
};
