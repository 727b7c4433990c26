import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Gateway, Refusal } from '../gateway/gateway.ts';
import { queries } from '../gateway/queries.ts';
import { type Session, SessionContext } from '../gateway/session.ts';
import type { Doc } from '../gateway/types.ts';
import { Loaded } from '../ui/states.tsx';
import { Shell } from './shell.tsx';
import { SignIn } from './sign-in.tsx';

const ENTRY = ['entry'];

/** Without a `doc`, the person has yet to sign in. */
type Entry = Session | { gateway: Gateway; doc?: undefined; problem?: Error };

export function App(): ReactNode {
  const entry = useQuery({ queryKey: ENTRY, queryFn: enter, staleTime: Infinity });
  if (entry.data?.doc) {
    return (
      <SessionContext value={entry.data}>
        <Shell />
      </SessionContext>
    );
  }
  return (
    <main className="doorway">
      <Loaded query={entry}>{(signedOut) => <SignIn {...signedOut} />}</Loaded>
    </main>
  );
}

async function enter(): Promise<Entry> {
  const gateway = await Gateway.open();
  try {
    await gateway.credentials.returnFromProvider();
  } catch (cause) {
    return { gateway, problem: new Error(`Sign-in did not finish: ${(cause as Error).message}`) };
  }
  if (gateway.site.needsSignIn && !(await gateway.credentials.token())) return { gateway };
  try {
    const doc = await gateway.get<Doc>('doc?toolsets=all');
    gateway.onSignedOut = (problem) => queries.setQueryData<Entry>(ENTRY, { gateway, problem });
    return { gateway, doc };
  } catch (problem) {
    if (!(problem instanceof Refusal && [401, 403].includes(problem.status))) throw problem;
    await gateway.credentials.forget();
    return { gateway, problem };
  }
}
