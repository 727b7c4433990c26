import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useSession } from '../gateway/session.ts';
import type { Doc } from '../gateway/types.ts';
import { PageHeading } from '../ui/heading.tsx';
import { Loaded } from '../ui/states.tsx';
import { ClientSetUps } from './client-set-ups.tsx';
import { targetFor } from './clients.ts';
import { ToolsetChoice } from './toolset-choice.tsx';

export function ConnectPage(): ReactNode {
  const { gateway, doc } = useSession();
  const defaults = useQuery({
    queryKey: ['default toolsets'],
    async queryFn({ signal }) {
      const listed = new Set((await gateway.get<Doc>('doc', signal)).tools.map(({ name }) => name));
      return Object.keys(doc.toolsets).filter((toolset) => doc.toolsets[toolset]?.some((name) => listed.has(name)));
    },
  });
  return (
    <>
      <PageHeading
        title="Connect"
        lead="Give your coding agent these tools: choose what it sees, then copy its set-up."
      />
      <Loaded query={defaults}>{(toolsets) => <Steps defaults={toolsets} />}</Loaded>
    </>
  );
}

function Steps({ defaults }: { defaults: string[] }): ReactNode {
  const { site } = useSession().gateway;
  const [chosen, setChosen] = useState(defaults);
  const isDefault = chosen.length === defaults.length && defaults.every((toolset) => chosen.includes(toolset));
  return (
    <div className="steps">
      <section className="card stack">
        <h2>1. Choose toolsets</h2>
        <ToolsetChoice chosen={chosen} onChange={setChosen} />
      </section>
      <section className="card stack">
        <h2>2. Set up your client</h2>
        <ClientSetUps target={targetFor(site.endpoint, isDefault ? undefined : chosen, site.oidc?.clientId)} />
      </section>
    </div>
  );
}
