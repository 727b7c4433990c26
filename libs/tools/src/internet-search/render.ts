import type { Result, SearchResponse } from '@devtools/contracts/search';
import { compactJson, fitRecords, MAX_RESULT_CHARACTERS } from '@devtools/plugin-sdk';

export type Outcome = { query: string; response: SearchResponse } | { query: string; error: string };

/** Leaves room for the list around several searches. */
const SHARED_CHARACTERS = MAX_RESULT_CHARACTERS - 100;

export function renderSearches(outcomes: Outcome[]): object {
  const limit = Math.floor(SHARED_CHARACTERS / outcomes.length);
  return {
    searches: outcomes.map((outcome) =>
      'error' in outcome ? outcome : renderSearch(outcome.query, outcome.response, limit),
    ),
  };
}

export function renderSearch(query: string, response: SearchResponse, limit = MAX_RESULT_CHARACTERS): object {
  const notes = notesOf(response);
  const results = response.results.map(renderResult);
  function wrap(kept: readonly object[], leftOut: number): object {
    const cut =
      leftOut > 0 ? [`${leftOut} more results did not fit; use a smaller count with offset, or fewer queries.`] : [];
    const note = [...notes, ...cut].join(' ');
    return { query, provider: response.provider, resultCount: kept.length, results: kept, note };
  }
  return fitRecords(results, wrap, limit);
}

function renderResult({ title, url, description, metadata }: Result): object {
  const { imageUrl, ...rest } = metadata ?? {};
  const details = { imageURL: imageUrl, ...rest };
  return { title, url, description, metadata: compactJson(details) === '{}' ? undefined : details };
}

function notesOf({ provider, failures, alteredQuery, unappliedFilters, caveats }: SearchResponse): string[] {
  return [
    ...failures.map((failure) => `${failure.provider} gave way: ${failure.reason}`),
    ...(alteredQuery ? [`Searched for "${alteredQuery}" instead.`] : []),
    ...unappliedFilters.map(
      (filter) => `The ${filter} filter was not applied: ${provider} cannot do that for this search.`,
    ),
    ...caveats,
  ];
}
