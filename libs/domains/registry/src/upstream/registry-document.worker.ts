import { defineTask } from '@devtools/platform/worker-task';
import type { ParseTask } from './document-parser.ts';
import { parseDocument } from './format.ts';
import { LARGE_FORMATS } from './large-formats.ts';

export default defineTask((task: ParseTask) => {
  const format = LARGE_FORMATS.get(task.format);
  if (!format) throw new Error(`There is no format ${task.format}.`);
  return parseDocument(format, task);
});
