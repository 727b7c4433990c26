import { expect, test } from 'vitest';
import { gatewayForTest, logsOf, send } from '../support/gateway.ts';

/** Every tool that is listed, and each of its actions. */
async function offered(url: string): Promise<string[]> {
  const { tools } = (await send(`${url}/doc?toolsets=all`)).json;
  return tools.flatMap(({ name, inputSchema: { properties } }) => {
    const actions = (properties.operation ?? properties.action)?.enum ?? [];
    return [name, ...actions.map((action) => `${name}:${action}`)];
  });
}

const SPELLINGS = {
  'Fetch-URL': 'fetch_url',
  mcp__devtools__think: 'think',
  files: 'parse_pdf',
  delete_entities: 'memory:delete_entities',
  'memory.restore': 'memory:restore',
  'memory/history': 'memory:history',
  'memory_create_*': 'memory:create_relations',
  shadcn_get_component_details: 'shadcn:details',
  'whoami:': 'whoami',
};
const UNTOUCHED = ['process_document', 'memory:delete_relations', 'shadcn:search', 'wait'];

async function expectOnlySpellingsGone(url: string) {
  const left = await offered(url);
  expect(Object.values(SPELLINGS).filter((name) => left.includes(name))).toEqual([]);
  expect(left).toEqual(expect.arrayContaining(UNTOUCHED));
}

const WARNING = 'DISABLED_FUNCTIONS or the policy names no known tool or action';

test('DISABLED_FUNCTIONS and enabled_tools know names as people write them', async () => {
  const platform = await gatewayForTest({
    env: { DISABLED_FUNCTIONS: `search brave_news_search ${Object.keys(SPELLINGS).join(' ')}` },
    config: { enabled_tools: { 'Check-Dependencies': false } },
  });
  await expectOnlySpellingsGone(platform.url);
  expect(await offered(platform.url)).not.toContain('check_dependencies');
  expect(logsOf(platform, WARNING)).toMatchObject([{ names: ['search'] }]);
});

test('so does a policy, which also warns of an unknown name when it is reloaded', async () => {
  const platform = await gatewayForTest({ config: { policy: [] } });
  expect(await offered(platform.url)).toEqual(expect.arrayContaining(Object.values(SPELLINGS)));

  platform.writeConfig({ policy: [{ deny: [...Object.keys(SPELLINGS), 'thunk', 'brave_news_search'] }] });
  await platform.gateway!.waitForOutput(/Reloaded/);
  await expectOnlySpellingsGone(platform.url);
  expect(logsOf(platform, WARNING)).toMatchObject([{ names: ['thunk', 'brave_news_search'] }]);
});
