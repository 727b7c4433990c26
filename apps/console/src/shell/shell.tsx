import { Activity, LogOut, Plug, Waypoints, Wrench } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Button } from 'react-aria-components';
import { ConnectPage } from '../connect/connect-page.tsx';
import { useSession } from '../gateway/session.ts';
import logo from '../logo.svg';
import { MemoryPage } from '../memory/memory-page.tsx';
import { StatusPage } from '../status/status-page.tsx';
import { ToolsPage } from '../tools/tools-page.tsx';
import { linkTo, useRoute } from './route.ts';

const PAGES = [
  { id: 'connect', title: 'Connect', Icon: Plug, Page: ConnectPage },
  { id: 'tools', title: 'Tools', Icon: Wrench, Page: ToolsPage },
  { id: 'memory', title: 'Memory', Icon: Waypoints, Page: MemoryPage },
  { id: 'status', title: 'Status', Icon: Activity, Page: StatusPage },
] as const;

export function Shell(): ReactNode {
  const { gateway, doc } = useSession();
  const { page } = useRoute();
  const current = PAGES.find(({ id }) => id === page) ?? PAGES[0];
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = `${current.title} · ${gateway.site.name}`;
  }, [current, gateway]);

  async function signOut(): Promise<void> {
    await gateway.credentials.forget();
    location.reload();
  }

  return (
    <>
      <header className="top-bar">
        <Button className="button skip" onPress={() => main.current?.focus()}>
          Skip to the page
        </Button>
        <span className="brand">
          <img src={logo} alt="" width={26} height={26} />
          {gateway.site.name}
        </span>
        <nav aria-label="Pages">
          {PAGES.map(({ id, title, Icon }) => (
            <a key={id} href={linkTo(id)} aria-current={id === current.id ? 'page' : undefined}>
              <Icon /> {title}
            </a>
          ))}
        </nav>
        {gateway.site.needsSignIn && (
          <span className="row account">
            <span title={doc.caller.id}>{doc.caller.name}</span>
            <Button className="button quiet" onPress={() => void signOut()}>
              <LogOut /> Sign out
            </Button>
          </span>
        )}
      </header>
      <main ref={main} tabIndex={-1} className={`page ${current.id}`}>
        <current.Page />
      </main>
    </>
  );
}
