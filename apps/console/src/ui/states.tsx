import { CircleAlert, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';

export function Problem({ error, retry }: { error: Error; retry?: () => unknown }): ReactNode {
  return (
    <div role="alert" className="problem">
      <CircleAlert />
      <p>{error.message}</p>
      {retry && (
        <Button className="button" onPress={() => void retry()}>
          Try again
        </Button>
      )}
    </div>
  );
}

export function Empty({ Icon, title, children }: { Icon: LucideIcon; title: string; children: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export function Waiting(): ReactNode {
  return (
    <p role="status" className="waiting">
      <LoaderCircle className="spin" /> Loading…
    </p>
  );
}

interface LoadedProps<Data> {
  query: { data?: Data; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** A query's data, or its wait, or its failure with a way to try again. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.error) return <Problem error={query.error} retry={query.refetch} />;
  return query.data === undefined ? <Waiting /> : children(query.data);
}

interface Paged {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage: () => unknown;
}

export function More({ query, children }: { query: Paged; children: string }): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <Button className="button more" onPress={() => void query.fetchNextPage()}>
      {query.isFetchingNextPage ? 'Loading…' : children}
    </Button>
  );
}
