import { times } from './world.ts';

export interface SampleCall {
  /** The tool, and its action if the sample is for one. */
  name: string;
  /** `mark` makes the call unlike any before it; `size` is 1 for the usual input. */
  input: (mark: string, size: number) => Record<string, unknown>;
  /** Found in the text of a right answer. */
  answer: (mark: string) => string;
  /** Has no larger form. */
  fixedSize?: boolean;
}

function dependencies(mark: string, size: number) {
  return Object.fromEntries(times(20 * size, (index) => [`${mark}-${index}`, '^1.2.0']));
}

/** A good call of every tool, against the stand-in world at `url`. The workflow's steps need a `session_1` to exist. */
export function sampleCalls(url: string): SampleCall[] {
  function reading(name: string, argument: string, path: string, more = {}): SampleCall {
    return {
      name,
      input: (mark, size) => ({ [argument]: `${url}/${path.replace('*', mark)}?size=${size}`, ...more }),
      answer: (mark) => mark,
    };
  }
  function fixed(name: string, input: (mark: string) => Record<string, unknown>, answer: string): SampleCall {
    return { name, input, answer: () => answer, fixedSize: true };
  }
  const session = { session_id: 'session_1' };
  return [
    { name: 'think', input: (mark, size) => ({ thought: `${mark} `.repeat(50 * size) }), answer: (mark) => mark },
    {
      name: 'search_packages',
      input: (mark, size) => ({ ecosystem: 'npm', data: dependencies(mark, size) }),
      answer: () => '"latestVersion":"1.99.0"',
    },
    {
      name: 'check_dependencies',
      input: (mark, size) => ({
        file_name: 'package.json',
        content: JSON.stringify({ dependencies: dependencies(mark, size) }),
      }),
      answer: () => '"latestVersion":"1.99.0"',
    },
    {
      name: 'internet_search',
      input: (mark, size) => ({ query: size > 1 ? times(size, (index) => `${mark} ${index}`) : mark }),
      answer: () => 'Brave 0',
    },
    reading('fetch_url', 'url', 'pages/*.html'),
    reading('url', 'url', 'pages/*-alias.html'),
    {
      name: 'memory:create_entities',
      input: (mark, size) => ({
        operation: 'create_entities',
        data: {
          entities: times(3 * size, (index) => ({
            name: `${mark}-${index}`,
            entityType: 'service',
            observations: times(5, (fact) => `Fact ${fact} on the deployment of ${mark}`),
          })),
        },
      }),
      answer: (mark) => `${mark}-0`,
    },
    {
      name: 'memory:search_nodes',
      input: (_mark, size) => ({
        operation: 'search_nodes',
        data: { query: 'what do we know of the deployment?', limit: 10 * size },
      }),
      answer: () => 'deployment',
    },
    reading('process_document', 'source', 'files/*.pdf', { inline: true }),
    reading('parse_pdf', 'file_path', 'files/*-again.pdf'),
    reading('parse_word', 'file_path', 'files/*.docx'),
    reading('parse_excel', 'file_path', 'files/*.xlsx'),
    reading('parse_csv', 'file_path', 'files/*.csv'),
    reading('parse_markdown', 'file_path', 'files/*.md'),
    reading('parse_file', 'file_path', 'files/*.html'),
    fixed('create_upload', (mark) => ({ file_name: `${mark}.pdf` }), '/uploads/'),
    fixed('shadcn', () => ({ action: 'details', componentName: 'part-7' }), '<Part />'),
    fixed('initiate_session', (mark) => ({ question: `Show the logs of the pod ${mark}` }), 'session_'),
    fixed('get_workflow', () => session, '"workflow"'),
    fixed('get_toolchain', () => session, '"toolchain"'),
    fixed('get_tool', () => session, '"tool"'),
    fixed('generate_command', () => session, '"command"'),
    fixed('confirm_command', () => ({ ...session, user_response: 'perhaps' }), '"status"'),
    fixed('get_session_status', () => session, 'session_1'),
    fixed('get_weather', (mark) => ({ city: mark }), 'Oslo'),
    fixed('get_forecast', (mark) => ({ city: mark }), 'Oslo'),
    fixed('maxkb', (mark) => ({ message: mark }), 'An answer.'),
  ];
}

export function toolOf({ name }: SampleCall) {
  return name.split(':')[0]!;
}
