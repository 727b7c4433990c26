import type { ProgressUpdate } from '@devtools/platform/call';
import type { ErrorCode } from '@devtools/platform/errors';
import type { Draft } from '../../draft.ts';
import type { ReadTask } from '../task.ts';

/** What a child process can be asked. */
export interface Tasks {
  read: { input: ReadTask; output: Draft };
  checkMermaid: { input: string; output: string | undefined };
}

export type Order = { [Name in keyof Tasks]: { name: Name; input: Tasks[Name]['input'] } }[keyof Tasks];

export type Reply =
  | { progress: ProgressUpdate }
  | { output: Tasks[keyof Tasks]['output']; rss: number }
  | { failure: { code: ErrorCode; message: string }; rss: number };
