import { useQuery } from '@tanstack/react-query';
import { CircleCheck, CircleX, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { useSession } from '../gateway/session.ts';
import { counted, moment } from '../ui/format.ts';
import { PageHeading } from '../ui/heading.tsx';
import { Loaded } from '../ui/states.tsx';

interface Check {
  name: string;
  ok: boolean;
  remedy?: string;
}

export function StatusPage(): ReactNode {
  const { gateway, doc } = useSession();
  // Checking asks upstreams, which have quotas, so it is not done on a timer.
  const status = useQuery({ queryKey: ['status'], queryFn: ({ signal }) => gateway.get<Check[]>('status', signal) });
  return (
    <>
      <PageHeading
        title="Status"
        lead={`The services, providers and plugins behind this endpoint, version ${doc.serverInfo.version}.`}
      >
        <Button className="button" onPress={() => void status.refetch()}>
          <RefreshCw className={status.isFetching ? 'spin' : undefined} /> Check again
        </Button>
      </PageHeading>
      <Loaded query={status}>{(checks) => <Report checks={checks} at={status.dataUpdatedAt} />}</Loaded>
    </>
  );
}

function Report({ checks, at }: { checks: Check[]; at: number }): ReactNode {
  const failed = checks.filter(({ ok }) => !ok).length;
  // A part is named `OWNER: PART`.
  const groups = [...Map.groupBy(checks, ({ name }) => name.split(': ')[0] ?? name)];
  return (
    <>
      <p role="status" className={`verdict ${failed > 0 ? 'bad' : 'good'}`}>
        {failed > 0 ? <CircleX /> : <CircleCheck />}
        <strong>{failed > 0 ? `${failed} of ${counted(checks.length, 'check')} failed` : 'Everything is up'}</strong>
        <span>{moment(at)}</span>
      </p>
      <div className="check-groups">
        {groups.map(([owner, members]) => (
          <section key={owner} className="card">
            {!members.some(({ name }) => name === owner) && <h2 className="check">{owner}s</h2>}
            {members.map((check) => (
              <CheckRow key={check.name} {...check} owner={owner} />
            ))}
          </section>
        ))}
      </div>
    </>
  );
}

function CheckRow({ name, ok, remedy, owner }: Check & { owner: string }): ReactNode {
  const part = name.slice(`${owner}: `.length);
  const badge = ok ? <span className="badge good">Up</span> : <span className="badge bad">Down</span>;
  return (
    <div className="check">
      {part ? <span>{part}</span> : <h2>{name}</h2>}
      {ok && remedy ? <span className="badge">Note</span> : badge}
      {remedy && <p className="muted">{remedy}</p>}
    </div>
  );
}
