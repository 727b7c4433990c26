import type { GetComponentResponse, ListComponentsResponse } from '@devtools/contracts/registry';
import { compactJson, DevtoolsError, fitRecords, MAX_RESULT_CHARACTERS, type ToolOutput } from '@devtools/plugin-sdk';

const EXAMPLES_CHARACTERS = 15_000;
const STALE = 'The site is not answering, so this is from an earlier look-up.';

function withNotices(records: object, notices: (string | false)[]): ToolOutput {
  const notice = notices.filter(Boolean).join(' ');
  const texts = [compactJson(records), notice];
  // The pipeline cuts records that are too long, but leaves content blocks alone.
  const fits = texts.join('').length <= MAX_RESULT_CHARACTERS;
  return notice && fits ? texts.map((text) => ({ type: 'text', text })) : records;
}

export function renderComponents({ components, stale }: ListComponentsResponse): ToolOutput {
  return withNotices(components, [stale && STALE]);
}

export function renderDetails({
  component,
  apiReference,
  installation,
  usage,
  props,
  examples,
  stale,
}: GetComponentResponse): ToolOutput {
  const details = {
    ...component,
    apiReference,
    installation,
    usage,
    props: props.map(({ defaultValue, ...prop }) => ({ ...prop, default: defaultValue })),
    exampleTitles: examples.map(({ title }) => title),
  };
  return withNotices(details, [stale && STALE]);
}

export function renderExamples({ examples, stale }: GetComponentResponse, query = ''): ToolOutput {
  const wanted = examples.filter(({ title }) => title.toLowerCase().includes(query.toLowerCase()));
  if (query && wanted.length === 0) {
    throw new DevtoolsError(
      'not_found',
      `No example has "${query}" in its title. There are: ${examples.map(({ title }) => title).join(', ')}.`,
    );
  }

  const fitting = fitRecords(wanted, (kept) => kept, EXAMPLES_CHARACTERS);
  const shown = wanted.slice(0, Math.max(fitting.length, 1));
  const leftOut = wanted.slice(shown.length).map(({ title }) => title);
  const more = leftOut.length > 0 && `${leftOut.length} more examples; pass a title as query: ${leftOut.join(', ')}.`;
  return withNotices(shown, [more, stale && STALE]);
}
