import type { CallToolResult, Progress } from '@modelcontextprotocol/client';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import type { CallOptions } from '../gateway/gateway.ts';
import { useSession } from '../gateway/session.ts';
import { isUnfinished } from './unfinished.ts';

export interface Job {
  title: string;
  tool: string;
  /** A function, since a file is read or uploaded first. */
  input: (options: CallOptions) => object | Promise<object>;
}

export interface Outcome {
  input: object;
  content: CallToolResult['content'];
  milliseconds: number;
}

export interface Run {
  state: UseMutationResult<Outcome, Error, Job>;
  progress?: Progress;
  start: (job: Job) => void;
  cancel: () => void;
}

/** One call at a time: starting another, or leaving, cancels the one under way. */
export function useRun(): Run {
  const { gateway } = useSession();
  const [progress, setProgress] = useState<Progress>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  const state = useMutation({
    async mutationFn(job: Job): Promise<Outcome> {
      running.current?.abort();
      running.current = new AbortController();
      setProgress(undefined);
      const options = { signal: running.current.signal, onprogress: setProgress };
      const began = performance.now();
      const input = await job.input(options);
      let content = await gateway.call(job.tool, input, options);
      while (isUnfinished(job.tool, content)) content = await gateway.call(job.tool, input, options);
      return { input, content, milliseconds: performance.now() - began };
    },
  });

  function cancel(): void {
    running.current?.abort();
    state.reset();
  }

  return { state, progress, start: state.mutate, cancel };
}
