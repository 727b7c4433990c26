import { useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { useEditing } from './editing.ts';
import { type Graph, type GraphPage, joinPages, type MemoryEvent } from './graph.ts';

export const MEMORY = 'memory';

export type GraphQuery = UseInfiniteQueryResult<Graph & Pick<GraphPage, 'corrections'>>;

/** Reads a page at a time, so that the size of the namespace does not matter. */
export function useGraph(operation: string, data: object): GraphQuery {
  const { namespace } = useEditing();
  return useInfiniteQuery({
    queryKey: [MEMORY, namespace.name, operation, data],
    initialPageParam: '',
    queryFn: async ({ pageParam: cursor, signal }) =>
      (await namespace.call<[GraphPage]>(operation, { ...data, cursor }, signal))[0],
    getNextPageParam: ({ cursor }) => cursor,
    select: graphOf,
  });
}

/** Newest first; of one entity if `name` is given. */
export function useHistory(data: { name?: string; limit: number }): UseInfiniteQueryResult<MemoryEvent[]> {
  const { namespace } = useEditing();
  return useInfiniteQuery({
    queryKey: [MEMORY, namespace.name, 'history', data],
    initialPageParam: '',
    queryFn: ({ pageParam: cursor, signal }) =>
      namespace.call<[MemoryEvent[], { cursor: string }?]>('history', { ...data, cursor }, signal),
    getNextPageParam: ([, more]) => more?.cursor,
    select: ({ pages }) => pages.flatMap(([events]) => events),
  });
}

function graphOf({ pages }: { pages: GraphPage[] }): NonNullable<GraphQuery['data']> {
  return { ...joinPages(pages), corrections: pages[0]?.corrections };
}
