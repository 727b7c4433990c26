import type { MessageInitShape } from '@bufbuild/protobuf';
import type { MetadataSchema, SearchRequest, SearchType } from '@devtools/contracts/search';

export type ProviderName = 'brave' | 'searxng' | 'duckduckgo';

export interface Result {
  title: string;
  url: string;
  description: string;
  metadata?: MessageInitShape<typeof MetadataSchema>;
}

export interface Answer {
  results: Result[];
  unappliedFilters?: ('freshness' | 'language')[];
  alteredQuery?: string;
  caveats?: string[];
}

export interface Provider {
  readonly name: ProviderName;
  readonly types: readonly SearchType[];
  /** No results means that the provider found none. A block or an outage throws a `DevtoolsError`. */
  search(request: SearchRequest, signal: AbortSignal): Promise<Answer>;
  /** Throws an error that tells the operator what is wrong. Spends no quota. */
  check(signal: AbortSignal): Promise<void>;
}

/** The pages of `count` results to skip, for a provider that has no use for `firstPage`. */
export function pagesToSkip({ offset, firstPage }: SearchRequest): number {
  return offset + Math.max(0, firstPage - 1);
}

/** Quotes each word that a provider would take for a command, such as `!important`, so that it is searched for. */
export function quoteCommands(query: string, commandStart: RegExp): string {
  return query.replace(/\S+/g, (word) => (commandStart.test(word) ? `"${word.replaceAll('"', '')}"` : word));
}
