import { useMutation, useQuery } from '@tanstack/react-query';
import { Download, Waypoints } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { queries } from '../gateway/queries.ts';
import { useSession } from '../gateway/session.ts';
import { linkTo, useRoute } from '../shell/route.ts';
import { choicesOf, type Schema } from '../tools/arguments.ts';
import { Picker } from '../ui/fields.tsx';
import { counted } from '../ui/format.ts';
import { PageHeading } from '../ui/heading.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { type Editing, EditingContext } from './editing.ts';
import { Explorer } from './explorer.tsx';
import { type Change, Namespace } from './namespace.ts';
import { Notice } from './notice.tsx';
import { MEMORY } from './reads.ts';

const HEADING = { title: 'Memory', lead: 'What your agents remember, who wrote it, and a way to put it right.' };

interface Listing {
  namespaces?: { name: string; entities: number; observations: number; relations: number }[];
  current: string;
}

export function MemoryPage(): ReactNode {
  const { gateway, doc } = useSession();
  const asked = useRoute().parameters.get('namespace');
  const schema: Schema | undefined = doc.tools.find(({ name }) => name === 'memory')?.inputSchema as Schema | undefined;
  const listing = useQuery({
    queryKey: [MEMORY],
    enabled: schema !== undefined,
    queryFn: async ({ signal }) =>
      (
        await gateway.records<[Listing]>('memory', { operation: 'list_namespaces', data: { limit: 1000 } }, { signal })
      )[0],
  });

  if (listing.data) {
    const { namespaces = [], current } = listing.data;
    const filled = namespaces.find(({ name }) => name === current) ?? namespaces[0];
    const namespace = new Namespace(
      gateway,
      asked ?? filled?.name ?? current,
      choicesOf(schema?.properties?.operation ?? {}),
    );
    return <OpenNamespace key={namespace.name} namespace={namespace} listing={listing.data} />;
  }
  return (
    <>
      <PageHeading {...HEADING} />
      {schema ? (
        <Loaded query={listing}>{() => null}</Loaded>
      ) : (
        <Empty Icon={Waypoints} title="Memory is not available">
          It is turned off on this endpoint, or not allowed for you.
        </Empty>
      )}
    </>
  );
}

function OpenNamespace({ namespace, listing }: { namespace: Namespace; listing: Listing }): ReactNode {
  const { namespaces = [], current } = listing;
  const names = new Set([current, namespace.name, ...namespaces.map(({ name }) => name)]);
  const summary = namespaces.find(({ name }) => name === namespace.name);
  const change = useMutation({
    mutationFn: (make: () => Promise<Change>) => make(),
    onSettled: () => queries.invalidateQueries({ queryKey: [MEMORY] }),
  });
  const editing: Editing = { namespace, apply: (make, then) => change.mutate(make, { onSuccess: then }) };

  return (
    <EditingContext value={editing}>
      <PageHeading {...HEADING}>
        <div className="row">
          {summary && (
            <span className="muted">
              {counted(summary.entities, 'entity', 'entities')} · {counted(summary.observations, 'fact')} ·{' '}
              {counted(summary.relations, 'relation')}
            </span>
          )}
          <Picker
            aria-label="Namespace"
            options={[...names].map((name) => ({ id: name, label: name }))}
            value={namespace.name}
            onChange={(name) => location.assign(linkTo('memory', { namespace: String(name) }))}
          />
          <Button className="button" isDisabled={!summary} onPress={() => editing.apply(() => namespace.export())}>
            <Download /> Export
          </Button>
        </div>
      </PageHeading>
      <Explorer />
      <Notice change={change} />
    </EditingContext>
  );
}
