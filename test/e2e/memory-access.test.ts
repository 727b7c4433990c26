import { type Platform, runCommand, startPlatform } from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { entity, memoryOf, relation, toJsonLines } from '../support/memory.ts';
import { keyEntry } from '../support/requests.ts';

const GROUPS = { ada: ['team'], bob: ['team'], eve: [], temp: ['contractors'], root: ['admins'] };
const config = {
  auth: {
    api_keys: Object.entries(GROUPS).map(([name, groups]) => keyEntry(name, { groups })),
    admin_groups: ['admins'],
  },
  policy: [{ groups: ['contractors'], deny: ['memory:delete_*', 'memory:create_relations'] }],
};
const FILE = toJsonLines([
  { type: 'entity', ...entity('Zoë', 'likes tea', 'lives in 東京') },
  { type: 'entity', ...entity('Bob') },
  { type: 'relation', ...relation('Zoë', 'knows', 'Bob') },
]);

type Name = keyof typeof GROUPS;

describe.each(inject('shapes').filter((shape) => shape !== 'stdio'))('memory among several callers (%s)', (shape) => {
  let platform: Platform;
  beforeAll(async () => void (platform = await startPlatform({ shape, domains: ['memory'], config })));
  afterAll(() => platform.stop());

  async function as(name: Name, namespace?: string, query?: string) {
    return memoryOf(await platform.connect({ token: `${name}-key`, query }), namespace);
  }

  function route(name: Name, method: string, path: string, body?: string | Uint8Array) {
    return fetch(`${platform.url}/memory/${path}`, {
      method,
      body,
      headers: { authorization: `Bearer ${name}-key` },
    });
  }

  function command(name: Name, args: string[], input?: string) {
    return runCommand(['memory', ...args, '--url', platform.url, '--auth-token', `${name}-key`], { input });
  }

  test("nothing of one caller's namespace reaches another", async () => {
    const [ada, eve] = await Promise.all([as('ada'), as('eve')]);
    await ada.create(entity('merger', 'codename albatross'), entity('gone'));
    const [id] = (await ada('delete_entities', { entityNames: ['gone'] })).restoreIds;
    await eve.create(entity('lunch', 'soup'));

    expect(await eve('search_nodes', { query: 'albatros merger' })).toEqual({ message: 'Nothing matches.' });
    expect(await eve('open_nodes', { names: ['merge'] })).toEqual({
      skipped: [{ item: 'merge', reason: 'no such entity' }],
    });
    expect(await eve('history', { name: 'merger' })).toEqual([]);
    expect(await eve.failure('restore', { id })).toContain('No deletion');
    expect((await eve('list_namespaces')).namespaces).toMatchObject([
      { name: 'default', entities: 1, observations: 1 },
    ]);
    for (const method of ['GET', 'PUT', 'DELETE'])
      expect((await route('eve', method, 'default?owner=key:ada')).status).toBe(403);
    expect((await route('eve', 'GET', '?owner=key:ada')).status).toBe(403);
    expect((await fetch(`${platform.url}/memory/default`)).status).toBe(401);
  });

  test("a group's namespace is for its members, and says who wrote what", async () => {
    await (await as('ada', '@team/notes')).create(entity('release', 'ships on Monday'));
    const bob = await as('bob', undefined, '?namespace=@team/notes');
    await bob.create(entity('release', 'needs a changelog'));
    expect((await bob('history')).map(({ by }) => by)).toEqual(['bob', 'ada', 'ada']);
    expect(await (await as('eve', '@team/notes')).failure('read_graph')).toContain('a group that you are not in');
    expect((await route('eve', 'GET', '@team/notes')).status).toBe(403);
    expect(await (await route('bob', 'GET', '@team/notes')).text()).toContain('ships on Monday');
  });

  test('policy on the actions of the tool covers the route', async () => {
    expect((await route('temp', 'DELETE', 'default')).status).toBe(403);
    expect((await route('temp', 'PUT', 'default', FILE)).status).toBe(403);
    expect((await route('temp', 'GET', 'default')).status).toBe(200);
  });

  test('a file comes out as it went in, however often, and a purge erases it', async () => {
    expect(await (await route('ada', 'PUT', 'moved', `\uFEFF${FILE.replaceAll('\n', '\r\n\r\n')}`)).json()).toEqual({
      entities: 2,
      observations: 2,
      relations: 1,
      problemCount: 0,
      problems: [],
    });
    expect(await (await route('ada', 'PUT', 'moved', FILE.trim())).json()).toMatchObject({
      entities: 0,
      problemCount: 0,
    });
    expect((await route('ada', 'DELETE', 'moved?onwer=key:bob')).status).toBe(400);
    expect(await (await route('ada', 'GET', 'moved')).text()).toBe(FILE);

    expect(await (await route('ada', 'DELETE', 'moved')).json()).toMatchObject({ purged: { entities: 2 } });
    expect(await (await route('ada', 'GET', 'moved')).text()).toBe('');
    expect(await (await as('ada', 'moved'))('history')).toEqual([]);
  });

  test('bad lines are reported, and the good ones kept', async () => {
    const lines = toJsonLines([
      { type: 'relation', ...relation('late', 'needs', 'nobody') },
      { type: 'entity', name: 'bare', entityType: 'thing', facts: ['misplaced'] },
      { type: 'entity', name: 'late', entityType: 'thing', observations: null },
      { type: 'entity', ...entity('late', 'twice') },
    ]);
    const body = Buffer.concat([Buffer.from(lines), Buffer.from('"caf\xe9"\n{"type":"entity","na', 'latin1')]);
    const { problems, ...counts } = await (await route('ada', 'PUT', 'damaged', body)).json();
    expect(counts).toEqual({ entities: 3, observations: 1, relations: 1, problemCount: 4 });
    expect(problems.map(({ item }) => item)).toEqual(['line 2', 'line 5', 'line 6', 'nobody']);
  });

  test('an admin exports and purges the memory of someone who has left', async () => {
    expect((await command('bob', ['import', '-', '--namespace', 'old'], FILE)).stdout).toBe(
      'Imported 2 entities, 2 observations, 1 relation.\n',
    );
    const { stdout: backup } = await command('root', [
      'export',
      '--owner',
      'key:bob',
      '--namespace',
      'old',
      '--authors',
    ]);
    expect((await command('root', ['purge', '--owner', 'key:bob', '--all'])).stdout).toContain('Erased old');
    expect(await (await route('root', 'GET', '?owner=key:bob')).json()).toEqual([]);

    await route('root', 'PUT', 'copy', backup);
    expect(await (await route('root', 'GET', 'copy?authors=true')).text()).toBe(backup);
    await route('eve', 'PUT', 'copy', backup);
    expect(new Set((await (await as('eve', 'copy'))('history')).map(({ by }) => by))).toEqual(new Set(['eve']));
  });
});
