import { QueryClient } from '@tanstack/react-query';

/** A gateway on loopback answers when the browser is offline, and a failure is shown at once with a way to try again. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
});
