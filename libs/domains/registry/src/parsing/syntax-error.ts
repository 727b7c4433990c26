import { messageOf } from '@devtools/platform/errors';
import { z } from 'zod';

const MAX_PROBLEM_LENGTH = 200;

/** One line that says what is wrong with a document. */
export function describeSyntaxError(error: unknown): string {
  if (error instanceof z.ZodError) return z.prettifyError(error).replace('✖ ', '').split('\n').slice(0, 2).join('');
  const position = z.object({ line: z.number() }).safeParse(error).data;
  const [summary = ''] = messageOf(error).slice(0, MAX_PROBLEM_LENGTH).split('\n');
  return position ? `${summary} (line ${position.line})` : summary.replace(/:(\d+):(?:\d+|undefined)$/, ' (line $1)');
}
