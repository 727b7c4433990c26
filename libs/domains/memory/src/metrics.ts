import { counter, durationHistogram } from '@devtools/platform/telemetry';

export const countFacts = counter('devtools.memory.facts', 'Facts added to memory and deleted from it, by kind.');
export const countSearch = counter('devtools.memory.searches', 'Searches of memory, by outcome.');
export const recordTransaction = durationHistogram(
  'devtools.memory.transaction.duration',
  'Transactions of memory, with the wait for their turn.',
);
