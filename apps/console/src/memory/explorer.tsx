import { SearchX, Waypoints } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useRoute } from '../shell/route.ts';
import { Field } from '../ui/fields.tsx';
import { Empty, Loaded, More } from '../ui/states.tsx';
import { useEditing } from './editing.ts';
import { EntityPanel } from './entity-panel.tsx';
import { HistoryList } from './history-list.tsx';
import { MOST_DRAWN } from './layout.ts';
import { Picture } from './picture.tsx';
import { type GraphQuery, useGraph, useHistory } from './reads.ts';

const TYPING_PAUSE_MS = 250;

export function Explorer(): ReactNode {
  const { namespace } = useEditing();
  const selected = useRoute().parameters.get('entity') ?? undefined;
  const [typed, setTyped] = useState('');
  const [query, setQuery] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setQuery(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const found = useGraph(query ? 'search_nodes' : 'read_graph', { query, limit: MOST_DRAWN });

  return (
    <div className="explorer">
      <section className="card entities" aria-label="Entities">
        <Field aria-label="Search memory" type="search" placeholder="Search memory" value={typed} onChange={setTyped} />
        <EntityList found={found} query={query} selected={selected} />
      </section>
      <section className="card canvas" aria-label="Graph">
        {selected ? <Neighbourhood name={selected} /> : found.data && <Picture graph={found.data} />}
        {selected && (
          <a className="button overview" href={namespace.linkTo()}>
            Overview
          </a>
        )}
      </section>
      <section className="card details" aria-label="Details" tabIndex={0}>
        {selected ? <EntityPanel key={selected} name={selected} /> : <RecentChanges />}
      </section>
    </div>
  );
}

function EntityList({ found, query, selected }: { found: GraphQuery; query: string; selected?: string }): ReactNode {
  const { namespace } = useEditing();
  if (found.data?.entities.length === 0) {
    return query ? (
      <Empty Icon={SearchX} title="Nothing matches">
        Try other words, or another namespace.
      </Empty>
    ) : (
      <Empty Icon={Waypoints} title="Nothing remembered yet">
        Ask a connected agent to remember something, and it shows here.
      </Empty>
    );
  }
  return (
    <Loaded query={found}>
      {({ entities, corrections }) => (
        <div className="entity-list">
          {corrections && <p className="muted">Searched for {Object.values(corrections).join(', ')}</p>}
          <ul>
            {entities.map(({ name, entityType, observations }) => (
              <li key={name}>
                <a href={namespace.linkTo(name)} aria-current={name === selected || undefined}>
                  <strong>{name}</strong> <span className="muted">{entityType}</span>
                  <span className="muted excerpt">{observations?.[0]}</span>
                </a>
              </li>
            ))}
          </ul>
          <More query={found}>More entities</More>
        </div>
      )}
    </Loaded>
  );
}

function Neighbourhood({ name }: { name: string }): ReactNode {
  const around = useGraph('open_nodes', { names: [name], depth: 2, limit: MOST_DRAWN });
  return <Loaded query={around}>{(graph) => <Picture graph={graph} centre={name} />}</Loaded>;
}

function RecentChanges(): ReactNode {
  return (
    <>
      <h2>Recent changes</h2>
      <HistoryList history={useHistory({ limit: 30 })} />
    </>
  );
}
