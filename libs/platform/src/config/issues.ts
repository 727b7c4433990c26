import { z } from 'zod';

/** One validation issue as `path: problem`. */
export function describeIssue(issue: z.core.$ZodIssue): string {
  const problem = issue.message.replace(/^Invalid (input|option): /, '');
  return issue.path.length > 0 ? `${z.core.toDotPath(issue.path)}: ${problem}` : problem;
}
