import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Platform, ROOT, startPlatform } from '@devtools/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';

let platform: Platform;
beforeAll(async () => {
  const env = {
    OPENWEATHER_API_KEY: 'unused',
    MAXKB_HOST: 'http://127.0.0.1:9',
    MAXKB_APPLICATION_ID: 'unused',
    MAXKB_AUTHORIZATION: 'unused',
  };
  platform = await startPlatform({ shape: 'http', env });
});
afterAll(() => platform.stop());

async function toolsOf(toolsets: string) {
  return (await platform.connect({ query: `?toolsets=${toolsets}` })).tools();
}

function schemasIn(schema) {
  const children = [
    ...Object.values(schema.properties ?? {}),
    schema.items,
    schema.additionalProperties,
    ...(schema.anyOf ?? []),
  ];
  return [schema, ...children.filter((child) => typeof child === 'object').flatMap(schemasIn)];
}

test('the core tools keep their order and their budget', async () => {
  const tools = await toolsOf('core');
  expect(tools.map(({ name }) => name)).toEqual([
    'search_packages',
    'check_dependencies',
    'internet_search',
    'fetch_url',
    'memory',
    'think',
    'shadcn',
    'process_document',
    'create_upload',
  ]);
  expect(
    JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))).length,
  ).toBeLessThanOrEqual(9500);
});

test('every tool has a portable name and schema, a title and its safety hints', async () => {
  for (const { name, title, description, inputSchema, annotations } of await toolsOf('all')) {
    expect(name).toMatch(/^[a-z0-9_]{1,30}$/);
    expect(title, name).not.toBe(name);
    expect(description!.length, name).toBeLessThan(2000);
    expect(annotations, name).toMatchObject({
      readOnlyHint: expect.any(Boolean),
      destructiveHint: expect.any(Boolean),
      openWorldHint: expect.any(Boolean),
    });
    expect(Object.keys(inputSchema).toSorted().join(), name).toMatch(/^properties,(required,)?type$/);
    expect(JSON.stringify(inputSchema), name).not.toMatch(/"(\$ref|\$defs|\$schema|oneOf|allOf|listAs)"/);
    expect(
      schemasIn(inputSchema).filter((schema) => schema.type === 'array' && !schema.items),
      name,
    ).toEqual([]);
  }
});

test('the instructions name every core tool, whole and within 2 KB', async () => {
  const instructions = (await platform.connect({ query: '?toolsets=all' })).sdk.getInstructions()!;
  expect(Buffer.byteLength(instructions)).toBeLessThan(2000);
  for (const { name } of await toolsOf('core')) expect(instructions).toContain(name);
});

test('every domain is wired in, and diagnoses itself', async () => {
  const status = await (await fetch(`${platform.url}/status`)).json();
  for (const name of readdirSync(join(ROOT, 'libs/domains'))) expect(status).toContainEqual({ name, ok: true });
});
