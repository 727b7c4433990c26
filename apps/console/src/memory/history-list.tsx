import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { moment } from '../ui/format.ts';
import { Loaded, More } from '../ui/states.tsx';
import { useEditing } from './editing.ts';
import type { MemoryEvent } from './graph.ts';

const DEEDS: Record<string, string> = {
  create_entities: 'Created',
  add_observations: 'Added to',
  create_relations: 'Linked',
  delete_entities: 'Deleted',
  delete_observations: 'Deleted from',
  delete_relations: 'Unlinked',
  restore: 'Restored',
};

export function HistoryList({ history }: { history: UseInfiniteQueryResult<MemoryEvent[]> }): ReactNode {
  return (
    <Loaded query={history}>
      {(events) => (
        <>
          {events.length === 0 && <p className="muted">Nothing has been written.</p>}
          <ul className="rows">
            {events.map((event) => (
              <EventRow key={event.id} event={event} />
            ))}
          </ul>
          <More query={history}>Older changes</More>
        </>
      )}
    </Loaded>
  );
}

function EventRow({ event }: { event: MemoryEvent }): ReactNode {
  const { namespace, apply } = useEditing();
  const { id, operation, entity, fact, deleted } = event;
  return (
    <li className="fact">
      <div>
        <p>
          {DEEDS[operation] ?? operation} <a href={namespace.linkTo(entity)}>{entity}</a>
        </p>
        <p className="text">{deleted ? <del>{fact}</del> : fact}</p>
        <Byline event={event} />
      </div>
      {operation.startsWith('delete_') && namespace.allows('restore') && (
        <Button className="button" onPress={() => apply(() => namespace.restore(id))}>
          <Undo2 /> Restore
        </Button>
      )}
    </li>
  );
}

export function Byline({ event }: { event?: MemoryEvent }): ReactNode {
  if (!event) return null;
  return (
    <p className="muted byline">
      {event.by} · <time dateTime={event.at}>{moment(event.at)}</time>
    </p>
  );
}
