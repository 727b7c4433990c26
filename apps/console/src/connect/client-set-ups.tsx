import { type ReactNode, useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { useSession } from '../gateway/session.ts';
import type { Site } from '../gateway/types.ts';
import { Code } from '../ui/code.tsx';
import { Segments } from '../ui/fields.tsx';
import { CLIENTS, type Method, METHODS, type Target } from './clients.ts';

export function ClientSetUps({ target }: { target: Target }): ReactNode {
  const methods = methodsOf(useSession().gateway.site);
  const [method, setMethod] = useState(methods[0]);
  const options = methods.map((id) => ({ id, label: METHODS[id] }));
  return (
    <>
      <Tabs className="stack">
        <TabList aria-label="Clients" className="tabs">
          {CLIENTS.map(({ name }, index) => (
            <Tab key={name} id={index}>
              {name}
            </Tab>
          ))}
        </TabList>
        {CLIENTS.map(({ name, place, setUps, notes, redirects }, index) => (
          <TabPanel key={name} id={index} className="stack">
            <Segments label="How to connect" options={options} value={method} onChange={setMethod} />
            <Code caption={place} text={setUps[method](target)} />
            <Note text={notes[method]} />
            {method === 'local' && (
              <Note text="This runs a copy on your machine, which keeps its memory there. It needs `mcp-devtools` on the PATH." />
            )}
            {method === 'oauth' && target.clientId && (
              <Note
                text={`The identity provider must allow redirects to ${redirects.map((url) => `\`${url}\``).join(', ')}.`}
              />
            )}
          </TabPanel>
        ))}
      </Tabs>
      {method !== 'local' && <Code caption="Any other client: Streamable HTTP" text={target.url} />}
    </>
  );
}

function methodsOf({ oidc, needsSignIn }: Site): [Method, ...Method[]] {
  if (oidc) return ['oauth', 'key', 'local'];
  return [needsSignIn ? 'key' : 'open', 'local'];
}

function Note({ text }: { text?: string }): ReactNode {
  if (!text) return null;
  return (
    <p className="muted">
      {text.split('`').map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </p>
  );
}
