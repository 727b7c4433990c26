import type { MessageInitShape } from '@bufbuild/protobuf';
import {
  type DiagnoseRequest,
  type DiagnoseResponseSchema,
  type SearchRequest,
  type SearchResponseSchema,
  type SearchService,
  SearchType,
} from '@devtools/contracts/search';
import type { CallContext } from '@devtools/platform/call';
import { DevtoolsError } from '@devtools/platform/errors';
import type { Implementation } from '@devtools/platform/rpc';
import { counter } from '@devtools/platform/telemetry';
import { Injectable } from '@nestjs/common';
import type { ProviderName } from './providers/provider.ts';
import { Roster } from './roster.ts';

interface Failure {
  provider: ProviderName;
  error: DevtoolsError;
}

const DEFAULT_COUNT = 5;

const countSearch = counter('devtools.search.attempts', 'Searches put to a provider, by provider and outcome.');

@Injectable()
export class SearchProvider implements Implementation<typeof SearchService> {
  constructor(private readonly roster: Roster) {}

  async search(given: SearchRequest, { signal }: CallContext): Promise<MessageInitShape<typeof SearchResponseSchema>> {
    const query = given.query.replace(/\s+/g, ' ').trim();
    if (!query) throw new DevtoolsError('invalid_argument', 'The query is empty.');
    const request = { ...given, query, type: given.type || SearchType.WEB, count: given.count || DEFAULT_COUNT };

    const failures: Failure[] = [];
    for (const provider of this.roster.candidatesFor(request)) {
      try {
        const answer = await provider.search(request, signal);
        countSearch(1, { provider: provider.name, outcome: answer.results.length > 0 ? 'ok' : 'empty' });
        const reasons = failures.map((failure) => ({ provider: failure.provider, reason: failure.error.message }));
        return { ...answer, provider: provider.name, failures: reasons };
      } catch (error) {
        if (signal.aborted || !(error instanceof DevtoolsError)) throw error;
        countSearch(1, { provider: provider.name, outcome: error.code });
        failures.push({ provider: provider.name, error });
      }
    }
    throw combine(failures);
  }

  async diagnose(
    _request: DiagnoseRequest,
    { signal }: CallContext,
  ): Promise<MessageInitShape<typeof DiagnoseResponseSchema>> {
    return { checks: await this.roster.check(signal) };
  }
}

function combine(failures: Failure[]): DevtoolsError {
  const [only, another] = failures;
  if (only && !another) return only.error;
  const waits = failures.flatMap(({ error }) => error.retryAfterMs ?? []);
  return new DevtoolsError(
    'unavailable',
    `No provider answered. ${failures.map(({ error }) => error.message).join(' ')}`,
    {
      retryAfterMs: waits.length > 0 ? Math.min(...waits) : undefined,
    },
  );
}
