import { DevtoolsError, type ErrorCode } from '../errors/index.ts';

// Apart from the pool, so that a worker loads next to nothing.

export type TaskReply<Output> = { output: Output } | { failure: { code: ErrorCode; message: string } };
export type Task<Input, Output> = (input: Input) => Promise<TaskReply<Output>>;

/** The default export of a `NAME.worker.ts`. It carries a `DevtoolsError` back, which cloning would strip of its code. */
export function defineTask<Input, Output>(run: (input: Input) => Output | Promise<Output>): Task<Input, Output> {
  return async (input) => {
    try {
      return { output: await run(input) };
    } catch (error) {
      if (error instanceof DevtoolsError) return { failure: { code: error.code, message: error.message } };
      throw error;
    }
  };
}
