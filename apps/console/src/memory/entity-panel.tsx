import { Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button, Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { Loaded, More } from '../ui/states.tsx';
import { useEditing } from './editing.ts';
import { FactRow, NewFact, RelationRow } from './facts.tsx';
import { type Graph, inWords, keyOf } from './graph.ts';
import { Byline, HistoryList } from './history-list.tsx';
import { useGraph, useHistory } from './reads.ts';

/** How much history is read unasked, in search of who wrote what is shown. */
const EVENTS_READ_UNASKED = 1000;
/** A page of a hub has hundreds of rows, too many to draw at once. */
const ROWS_AT_A_TIME = 50;

export function EntityPanel({ name }: { name: string }): ReactNode {
  const { namespace, apply } = useEditing();
  const opened = useGraph('open_nodes', { names: [name] });
  const history = useHistory({ name, limit: 200 });
  const { data: events = [], hasNextPage, isFetching, isError, fetchNextPage } = history;
  const wantsMore = hasNextPage && !isFetching && !isError && events.length < EVENTS_READ_UNASKED;
  useEffect(() => {
    if (wantsMore) void fetchNextPage();
  }, [wantsMore, fetchNextPage]);
  const writes = new Map(
    events.filter(({ deleted }) => !deleted).map((event) => [`${event.operation} ${event.fact ?? ''}`, event]),
  );
  const entity = opened.data?.entities[0];
  const [shown, setShown] = useState(ROWS_AT_A_TIME);

  function facts({ relations }: Graph): ReactNode {
    if (!entity)
      return <p className="muted">No entity has this name now. If it was deleted, History can restore it.</p>;
    const { observations = [] } = entity;
    const hasHiddenRows = Math.max(observations.length, relations.length) > shown;
    const rest = hasHiddenRows
      ? { hasNextPage: true, isFetchingNextPage: false, fetchNextPage: () => setShown(shown + ROWS_AT_A_TIME) }
      : opened;
    return (
      <>
        <ul className="rows" aria-label="Facts">
          {observations.slice(0, shown).map((text) => (
            <FactRow key={text} entity={name} text={text} written={writes.get(`add_observations ${text}`)} />
          ))}
        </ul>
        {namespace.allows('add_observations') && <NewFact entity={name} />}
        {relations.length > 0 && <h3 className="eyebrow">Relations</h3>}
        <ul className="rows" aria-label="Relations">
          {relations.slice(0, shown).map((relation) => (
            <RelationRow
              key={keyOf(relation)}
              entity={name}
              relation={relation}
              written={writes.get(`create_relations ${inWords(relation)}`)}
            />
          ))}
        </ul>
        <More query={rest}>More of this entity</More>
        <More query={history}>Find the authors of older facts</More>
      </>
    );
  }

  return (
    <>
      <div className="fact">
        <div>
          <div className="row">
            <h2>{name}</h2>
            {entity?.entityType && <span className="badge">{entity.entityType}</span>}
          </div>
          <Byline event={writes.get(`create_entities ${entity?.entityType ?? ''}`)} />
        </div>
        {entity && namespace.allows('delete_entities') && (
          <Button
            className="button quiet icon"
            aria-label={`Delete ${name}`}
            onPress={() => apply(() => namespace.deleteEntity(name))}
          >
            <Trash2 />
          </Button>
        )}
      </div>
      <Tabs>
        <TabList aria-label="About this entity" className="tabs">
          <Tab id="facts">Facts</Tab>
          <Tab id="history">History</Tab>
        </TabList>
        <TabPanel id="facts" className="panel">
          <Loaded query={opened}>{facts}</Loaded>
        </TabPanel>
        <TabPanel id="history" className="panel">
          <HistoryList history={history} />
        </TabPanel>
      </Tabs>
    </>
  );
}
