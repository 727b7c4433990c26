import { useSyncExternalStore } from 'react';

/** Routes live in the fragment, as `#PAGE?NAME=VALUE`, so that the gateway serves one address. */
export function useRoute(): { page: string; parameters: URLSearchParams } {
  const hash = useSyncExternalStore(followHash, () => location.hash);
  const [page = '', query] = hash.slice(1).split('?');
  return { page, parameters: new URLSearchParams(query) };
}

export function linkTo(page: string, parameters: Record<string, string> = {}): string {
  const query = new URLSearchParams(parameters).toString();
  return query ? `#${page}?${query}` : `#${page}`;
}

function followHash(changed: () => void): () => void {
  addEventListener('hashchange', changed);
  return () => removeEventListener('hashchange', changed);
}
