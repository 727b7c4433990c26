import { createContext, use } from 'react';
import type { Change, Namespace } from './namespace.ts';

export interface Editing {
  namespace: Namespace;
  /** Makes a change, says how it went, and refreshes what is shown. `then` runs if it succeeded. */
  apply: (change: () => Promise<Change>, then?: () => void) => void;
}

export const EditingContext = createContext<Editing | undefined>(undefined);

export function useEditing(): Editing {
  const editing = use(EditingContext);
  if (!editing) throw new Error('No namespace is open.');
  return editing;
}
