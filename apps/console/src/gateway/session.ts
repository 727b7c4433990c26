import { createContext, use } from 'react';
import type { Gateway } from './gateway.ts';
import type { Doc } from './types.ts';

export interface Session {
  gateway: Gateway;
  /** With the tools of every toolset. */
  doc: Doc;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('A page was rendered before sign-in.');
  return session;
}
