import { type Platform, startPlatform, startUpstream, type TestClient } from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { serve } from '../support/registry-documents.ts';

function fence(language: string, code: string) {
  return `\`\`\`${language}\n${code}\n\`\`\``;
}

function page(variant: string) {
  return [
    '---\ntitle: Alert Dialog\ndescription: Asks before going on.\n---',
    fence('tsx', `<Demo ${variant} />`),
    '## Installation\n<CodeTabs>',
    fence('bash', 'npx shadcn@latest add alert-dialog'),
    '## Usage',
    fence('tsx showLineNumbers', 'import { AlertDialog } from "@/components/ui/alert-dialog"'),
    '## Small\nFor narrow screens.',
    fence('tsx', '## not a heading\n<AlertDialog size="sm" />'),
    '## API Reference\n### AlertDialogContent',
    '| Prop | Type | Default |\n| --- | --- | --- |\n| `size` | `"default" \\| "sm"` | `"default"` |',
  ].join('\n\n');
}

const MODEL = {
  name: 'Sage 2',
  release_date: '2026-05-01',
  modalities: { input: ['text', 'image'], output: ['text'] },
  limit: { context: 200_000 },
};
const DOCUMENTS = {
  'models/catalogue': {
    other: { models: { elsewhere: MODEL } },
    'amazon-bedrock': {
      models: { 'acme.tiny-v1:0': { name: 'Tiny' }, 'us.acme.sage-2-1': MODEL, 'global.acme.sage-2-1': MODEL },
    },
  },
  'ui/r/index.json': [
    { name: 'alert-dialog', meta: { links: { base: { api: 'https://base.test/alert' }, radix: {} } } },
    { name: 'drawer', meta: { links: { radix: {} } } },
  ],
  'ui/llms.txt':
    '- [Alert Dialog](https://ui.test/docs/components/alert-dialog): A modal.\n- [Data Table](https://ui.test/docs/components/data-table): Rows.\n',
  'ui/docs/components/base/alert-dialog.md': page('base'),
  'ui/docs/components/radix/alert-dialog.md': page('radix'),
};
const site = await startUpstream((request) => serve(DOCUMENTS, request));
afterAll(() => site.stop());

describe.each(inject('shapes'))('catalogues (%s)', (shape) => {
  let platform: Platform;
  let client: TestClient;
  beforeAll(async () => {
    const env = { MODELS_CATALOG_URL: `${site.url}/models/catalogue`, SHADCN_BASE_URL: `${site.url}/ui` };
    platform = await startPlatform({ shape, domains: ['registry'], env });
    client = await platform.connect();
  });
  afterAll(() => platform.stop());

  function bedrock(input: object) {
    return client.json('search_packages', { ecosystem: 'bedrock', ...input });
  }

  async function names(input: Record<string, unknown>) {
    return (await client.json('shadcn', input)).map(({ name }) => name);
  }

  test('lists, searches and gets Bedrock models', async () => {
    const sage = {
      provider: 'acme',
      modelId: 'acme.sage-2-1',
      modelName: 'Sage 2',
      inferenceProfiles: ['us', 'global'],
    };

    expect(await bedrock({ limit: 1 })).toMatchObject({
      models: [sage],
      totalCount: 2,
      note: expect.stringContaining('1 more'),
    });
    expect(await bedrock({ query: 'SAGE 2.1' })).toMatchObject({ models: [sage], totalCount: 1 });
    expect(await bedrock({ action: 'get', query: 'us.acme.sage-2-1' })).toMatchObject({
      models: [{ contextTokens: 200_000 }],
    });
    expect(await client.failure('search_packages', { ecosystem: 'bedrock', action: 'get', query: 'sage' })).toContain(
      'Similar ids: acme.sage-2-1',
    );
  });

  test("lists and searches a variant's components", async () => {
    expect(await names({ action: 'list' })).toEqual(['alert-dialog', 'data-table']);
    expect(await names({ action: 'list', variant: 'radix' })).toEqual(['alert-dialog', 'data-table', 'drawer']);
    expect(await names({ action: 'search', query: 'Modals' })).toEqual(['alert-dialog']);
  });

  test("gives a component's details", async () => {
    expect(await client.json('shadcn', { action: 'details', componentName: 'AlertDialog' })).toEqual({
      name: 'alert-dialog',
      description: 'Asks before going on.',
      url: `${site.url}/ui/docs/components/base/alert-dialog`,
      apiReference: 'https://base.test/alert',
      installation: 'npx shadcn@latest add alert-dialog',
      usage: 'import { AlertDialog } from "@/components/ui/alert-dialog"',
      props: [{ component: 'AlertDialogContent', name: 'size', type: '"default" | "sm"', default: '"default"' }],
      exampleTitles: ['Demo', 'Small'],
    });
  });

  test("gives a variant's examples, or one by its title", async () => {
    const small = {
      title: 'Small',
      description: 'For narrow screens.',
      code: '## not a heading\n<AlertDialog size="sm" />',
    };
    const input = { action: 'examples', componentName: 'alert dialog' };

    expect(await client.json('shadcn', { ...input, variant: 'Radix' })).toEqual([
      { title: 'Demo', code: '<Demo radix />' },
      small,
    ]);
    expect(await client.json('shadcn', { ...input, query: 'small' })).toEqual([small]);
  });

  test('suggests a component in place of an unknown one', async () => {
    expect(await client.failure('shadcn', { action: 'details', componentName: '../dialog' })).toContain(
      'Similar: alert-dialog.',
    );
  });
});
