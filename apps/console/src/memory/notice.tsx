import type { UseMutationResult } from '@tanstack/react-query';
import { Undo2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { Change } from './namespace.ts';

/** The outcome of the last change. It stays until dismissed, so that undoing is never a race. */
export function Notice({ change }: { change: UseMutationResult<Change, Error, () => Promise<Change>> }): ReactNode {
  const { data, error, isIdle, isPending } = change;
  const undo = data?.undo;
  return (
    <div role="status" aria-label="Last change" className="notices">
      {!isIdle && (
        <div className={`notice ${error ? 'bad' : ''}`}>
          <p>{isPending ? 'Working…' : (error ?? data)?.message}</p>
          {/* The button that made the change may be gone, so the keyboard continues from here. */}
          {undo && (
            <Button className="button" autoFocus onPress={() => change.mutate(undo)}>
              <Undo2 /> Undo
            </Button>
          )}
          <Button className="button quiet icon" aria-label="Dismiss" onPress={change.reset}>
            <X />
          </Button>
        </div>
      )}
    </div>
  );
}
