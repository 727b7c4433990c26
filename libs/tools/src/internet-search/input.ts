import type { MessageInitShape } from '@bufbuild/protobuf';
import { Period, SafeSearch, type SearchRequestSchema, SearchType } from '@devtools/contracts/search';
import { DevtoolsError, z } from '@devtools/plugin-sdk';

export const TYPES = {
  web: SearchType.WEB,
  image: SearchType.IMAGE,
  news: SearchType.NEWS,
  video: SearchType.VIDEO,
  local: SearchType.LOCAL,
};
const PERIODS = new Map(
  Object.entries({ day: Period.DAY, week: Period.WEEK, month: Period.MONTH, year: Period.YEAR }).flatMap(
    ([name, period]) => [[name, period] as const, [`p${name[0]}`, period] as const],
  ),
);
const SAFE_SEARCH = {
  0: SafeSearch.OFF,
  1: SafeSearch.MODERATE,
  2: SafeSearch.STRICT,
  off: SafeSearch.OFF,
  moderate: SafeSearch.MODERATE,
  strict: SafeSearch.STRICT,
};
const FRESHNESS_FORMS = 'pd, pw, pm, py or YYYY-MM-DDtoYYYY-MM-DD';
const MAX_QUERIES = 10;

const oneQuery = z.string().trim().min(1).max(499);
const queries = z.array(oneQuery).min(1).max(MAX_QUERIES);

export const searchInput = z.object({
  query: z
    .preprocess(decodeList, z.union([oneQuery, queries]))
    .meta({ listAs: { type: 'string', description: `Or a JSON list of up to ${MAX_QUERIES} queries` } }),
  type: z.enum(['web', 'image', 'news', 'video', 'local']).default('web'),
  // Any name is taken, so that the service can answer with the providers that it has.
  provider: z
    .string()
    .trim()
    .toLowerCase()
    .max(50)
    .optional()
    .meta({
      listAs: {
        type: 'string',
        enum: ['brave', 'searxng', 'duckduckgo'],
        description: 'By default, the first that answers',
      },
    }),
  count: z.int().min(1).max(50).default(5),
  offset: z.int().min(0).max(9).optional().describe('Pages of count results to skip'),
  freshness: z.string().optional().describe(FRESHNESS_FORMS),
  time_range: z.enum(['day', 'week', 'month', 'year']).optional(),
  pageno: z.int().min(1).max(10).optional(),
  language: z
    .string()
    .regex(/^(?:all|auto|[a-z]{2,3}(?:[-_]\w{2,8}){0,2})$/i, 'expected a code such as en or pt-BR')
    .optional(),
  safesearch: z.enum(['0', '1', '2', 'off', 'moderate', 'strict']).optional(),
});

export type SearchInput = z.output<typeof searchInput>;
type Request = MessageInitShape<typeof SearchRequestSchema>;

/** All of a request but its query. */
export function requestOf(input: SearchInput): Omit<Request, '$typeName'> {
  return {
    type: TYPES[input.type],
    provider: input.provider,
    count: input.count,
    offset: input.offset,
    firstPage: input.pageno,
    freshness: freshnessOf(input),
    language: input.language?.replace(/^(?:all|auto)$/i, '').replaceAll('_', '-'),
    safeSearch: input.safesearch && SAFE_SEARCH[input.safesearch],
  };
}

/** Either spelling of the filter serves every provider. */
function freshnessOf({ freshness, time_range: timeRange }: SearchInput): Request['freshness'] {
  const written = freshness?.trim().toLowerCase() || timeRange;
  if (!written) return undefined;
  const period = PERIODS.get(written);
  if (timeRange && period !== PERIODS.get(timeRange)) {
    throw new DevtoolsError('invalid_argument', 'freshness and time_range disagree. Give only one of them.');
  }
  if (period) return { case: 'period', value: period };

  const [from = '', to = '', extra] = written.split(/ ?to ?/);
  if (extra !== undefined || from > to || ![from, to].every((date) => z.iso.date().safeParse(date).success)) {
    throw new DevtoolsError('invalid_argument', `freshness must be ${FRESHNESS_FORMS}, with the earlier date first.`);
  }
  return { case: 'dates', value: { from, to } };
}

/** A list sent as JSON text is also a valid single query, so the pipeline would not repair it. */
function decodeList(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*\[\s*"/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
