import { setTimeout as sleep } from 'node:timers/promises';
import { DevtoolsError } from '../errors/index.ts';

export interface Deadline {
  readonly signal: AbortSignal;
  /** Milliseconds since the epoch. */
  readonly at: number;
  /** Stops the timer; call it when the work has ended. */
  readonly release: () => void;
}

/** A signal that follows `parent` and also aborts after `ms`, saying that `what` took too long. */
export function startDeadline(ms: number, what: string, parent?: AbortSignal): Deadline {
  const controller = new AbortController();
  const timer = setTimeout(() => {
    const seconds = Number((ms / 1000).toFixed(1));
    controller.abort(new DevtoolsError('deadline_exceeded', `${what} did not finish within ${seconds} s.`));
  }, ms);
  function follow(): void {
    controller.abort(parent?.reason);
  }
  if (parent?.aborted) follow();
  else parent?.addEventListener('abort', follow);

  return {
    signal: controller.signal,
    at: Date.now() + ms,
    release: () => {
      clearTimeout(timer);
      parent?.removeEventListener('abort', follow);
    },
  };
}

export function abortReason(signal: AbortSignal): DevtoolsError {
  return signal.reason instanceof DevtoolsError
    ? signal.reason
    : new DevtoolsError('cancelled', 'The call was cancelled.');
}

/** Stops waiting for `work` when the signal aborts, whether or not the work notices. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    function giveUp(): void {
      reject(abortReason(signal));
    }
    if (signal.aborted) giveUp();
    else signal.addEventListener('abort', giveUp);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
  });
}

/** Waits for `ms`, or throws the reason as soon as the signal aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return untilAborted(sleep(ms, undefined, { signal }), signal);
}
