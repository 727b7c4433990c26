import { type Platform, startPlatform, type TestClient } from '@devtools/testing';
import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, describe, expect, inject, test } from 'vitest';
import { Model, steps } from '../support/memory-model.ts';
import { entity, type Memory, memoryOf, namesIn, relation } from '../support/memory.ts';

describe.each(inject('shapes'))('memory (%s)', (shape) => {
  let platform: Platform;
  let client: TestClient;
  let memory: Memory;
  let namespaces = 0;
  function freshMemory() {
    return memoryOf(client, `test-${++namespaces}`);
  }
  beforeAll(async () => {
    platform = await startPlatform({ shape, domains: ['memory'] });
    client = await platform.connect();
    await freshMemory()('read_graph');
  });
  beforeEach(() => void (memory = freshMemory()));
  afterAll(() => platform.stop());

  test('an entity that exists gains its new observations, and the rest is reported', async () => {
    expect(await memory.create(entity('Ada', 'likes tea'))).toMatchObject({
      createdEntities: [entity('Ada', 'likes tea')],
    });
    const again = await memory.create(
      entity(' Ada\n', 'likes tea', 'writes\0 Rust', ' '),
      entity(''),
      entity('x'.repeat(501)),
    );
    expect(again.results).toEqual([{ entityName: 'Ada', addedObservations: ['writes Rust'] }]);
    expect(again.skipped.map(({ reason }) => reason)).toEqual([
      'name is empty',
      'name is longer than 500 characters',
      'the observation is empty',
      'already there',
    ]);
  });

  test('a write reports whatever it was given and did not take', async () => {
    const relations = [{ ...relation('Ada', 'knows', 'Bob'), since: 2020 }];
    const entities = [{ name: 'Ada', entityType: 'person', observation: ['likes tea'] }, entity('Bob')];
    async function skippedBy(operation: string, data: object) {
      return (await memory(operation, data)).skipped?.map(({ item }) => item);
    }
    expect(await skippedBy('create_entities', { entities, relations })).toEqual([
      'data.relations',
      'entities[].observation',
    ]);
    expect(await skippedBy('create_relations', { relations, entities: [], query: '' })).toEqual(['relations[].since']);
    expect(await skippedBy('delete_relations', { relations: [], entityNames: ['Bob'] })).toEqual(['data.entityNames']);
  });

  test('a namespace inside data is the one that is used', async () => {
    const namespace = `test-${namespaces}`;
    await memoryOf(client)('create_entities', { namespace, entities: [entity('Ada')] });
    expect(namesIn(await memory('read_graph'))).toEqual(['Ada']);
    expect(await memory.failure('delete_entities', { namespace: 'other', entityNames: ['Ada'] })).toContain('Give one');
  });

  test('an unknown name is skipped with near names, and the rest of its batch is kept', async () => {
    await memory.create(entity('auth-service'), entity('Ada Lovelace'));
    const observations = ['auth-servce', 'Ada', 'auth-service'].map((entityName) => ({
      entityName,
      contents: ['new'],
    }));
    expect(await memory('add_observations', { observations })).toMatchObject({
      results: [{ entityName: 'auth-service' }],
      skipped: [
        { item: 'auth-servce', near: ['auth-service'] },
        { item: 'Ada', near: ['Ada Lovelace'] },
      ],
    });
    expect((await memory.relate(relation('Ada Lovelace', 'owns', 'AuthService'))).skipped[0].near).toEqual([
      'auth-service',
    ]);
  });

  test('text stays text', async () => {
    const texts = [
      'NULL',
      '{a,"b"}',
      'back\\slash',
      "'; DROP TABLE x; --",
      '2027-01-02T03:04:05.000Z',
      '%_',
      '🙂',
      '$1',
    ];
    await memory.create(...texts.map((text) => entity(text, text, `two\nlines ${text}`)));
    expect((await memory('open_nodes', { names: texts })).entities).toEqual(
      texts.map((text) => entity(text, text, `two\nlines ${text}`)),
    );
    for (const query of texts) expect((await memory.find(query))[0]).toBe(query);
    expect(await memory.find('\0')).toEqual([]);
  });

  test('takes input as clients send it, and names what is missing', async () => {
    const namespace = 'forgiving';
    await client.json('memory', {
      operation: 'CREATE_ENTITIES',
      namespace,
      data: { entities: JSON.stringify([entity('Ada')]) },
    });
    expect(namesIn(await client.json('memory', { operation: 'open_nodes', namespace, names: ['Ada'] }))).toEqual([
      'Ada',
    ]);
    expect(await memory.failure('open_nodes')).toBe('open_nodes needs data.names.');
    expect(await memory.failure('read_graph', { cursor: 'nonsense' })).toContain('cursor');
    expect(await memoryOf(client, '../up').failure('read_graph')).toContain('no slash');
    expect((await memory('list_namespaces')).namespaces).toContainEqual(
      expect.objectContaining({ name: namespace, entities: 1 }),
    );
  });

  test('finds identifiers, accents, CJK, other forms, parts of words and typos', async () => {
    await memory.create(
      entity('users', 'getUserById reads the replica'),
      entity('INC-4821', 'the disk filled up'),
      entity('INC-4822', 'a certificate expired'),
      entity('auth-service', 'runs on Kubernetes'),
      entity('Zoë Müller', '住在东京，喜欢喝茶', 'She bought a bicycle'),
      entity('compiler', 'written in C++'),
    );
    const expected = {
      getUserById: 'users',
      get_user_by_id: 'users',
      inc4821: 'INC-4821',
      'What happened in INC-4822?': 'INC-4822',
      AuthService: 'auth-service',
      kube: 'auth-service',
      ernetes: 'auth-service',
      'zoe muller': 'Zoë Müller',
      东京: 'Zoë Müller',
      茶: 'Zoë Müller',
      'Who buys bicycles?': 'Zoë Müller',
      'c++': 'compiler',
      dsik: 'INC-4821',
    };
    for (const [query, name] of Object.entries(expected))
      expect([query, (await memory.find(query))[0]]).toEqual([query, name]);
    expect((await memory('search_nodes', { query: 'wich certifcate expired' })).corrections).toEqual({
      certifcate: 'certificate',
    });
    expect(await memory.find('4823')).toEqual([]);
  });

  test('a name outranks mentions, and a hit has its matching observations first and its relations', async () => {
    const filler = Array.from({ length: 20 }, (_, index) => `fact ${index}`);
    await memory.create(entity('Redis'), entity('notes', ...filler, 'we cache in Redis'), entity('Ada'));
    await memory.relate(relation('Ada', 'runs', 'Redis'));
    const { entities, relations } = await memory('search_nodes', { query: 'redis' });
    expect(namesIn({ entities })).toEqual(['Redis', 'notes']);
    expect(entities[1]).toMatchObject({
      observations: ['we cache in Redis', ...filler.slice(0, 9)],
      moreObservations: 11,
    });
    expect(relations).toEqual([relation('Ada', 'runs', 'Redis')]);
  });

  test('open_nodes walks relations in both directions', async () => {
    await memory.create(...['a', 'b', 'c', 'd'].map((name) => entity(name)));
    await memory.relate(relation('a', 'to', 'b'), relation('c', 'to', 'b'), relation('c', 'to', 'd'));
    const walks = await Promise.all([0, 1, 2, 99].map((depth) => memory('open_nodes', { names: ['a'], depth })));
    expect(walks.map((walk) => `${namesIn(walk).join('')} ${walk.relations.length}`)).toEqual([
      'a 1',
      'ab 2',
      'abc 3',
      'abcd 3',
    ]);
  });

  test('every read is bounded, and its pages add up to the whole', async () => {
    const long = Array.from({ length: 1200 }, (_, index) => `${index} is common ${'"'.repeat(index % 90)}`);
    const spokes = Array.from({ length: 1100 }, (_, index) => entity(`spoke ${index}`, 'common'));
    const created = await memory.create(entity('first', 'y'.repeat(25_000)), entity('hub', ...long), ...spokes);
    expect(created.createdEntitiesNotShown).toBeGreaterThan(1000);
    await memory.relate(...spokes.map(({ name }) => relation('hub', 'has', name)));

    for (const [operation, data] of [['read_graph'], ['open_nodes', { names: ['first', 'hub'] }]] as const) {
      const { entities, relations, pages } = await memory.all(operation, data);
      expect(entities.get('hub')).toEqual(long);
      expect(relations).toEqual(spokes.map(({ name }) => `hub has ${name}`));
      expect(pages).toBeGreaterThan(3);
    }
    expect(namesIn(await memory('search_nodes', { query: 'common' }))).toHaveLength(10);
    expect((await memory.all('search_nodes', { query: 'common', limit: 5000 })).entities.size).toBe(1101);
    expect((await memory('read_graph', { namesOnly: true, limit: 1 })).entities).toEqual([
      { name: 'first', entityType: 'thing' },
    ]);
    expect((await memory('open_nodes', { names: ['hub'], depth: 1 })).skipped[0].reason).toContain('stops after 1000');
  });

  test('history says who did what, and a deletion can be undone', async () => {
    await memory.create(entity('Ada', 'likes tea'), entity('Bob'));
    await memory.relate(relation('Bob', 'knows', 'Ada'));
    const [tea] = (
      await memory('delete_observations', { deletions: [{ entityName: 'Ada', observations: ['likes tea'] }] })
    ).restoreIds;
    await memory('delete_entities', { entityNames: ['Ada'] });
    expect(await memory.find('tea Ada')).toEqual([]);

    const events = await memory('history', { name: 'Ada' });
    expect(events.map(({ by, operation, fact }) => `${by} ${operation} ${fact}`)).toEqual([
      'local delete_entities thing',
      'local delete_observations likes tea',
      'local create_relations Bob knows Ada',
      'local add_observations likes tea',
      'local create_entities thing',
    ]);
    expect(await memory.failure('restore', { id: tea })).toContain('Restore it first');
    await memory.create(entity('Ada', 'came back'));
    await memory('restore', { id: events[0].id });
    await memory('restore', { id: tea });
    expect(await memory('open_nodes', { names: ['Ada'] })).toEqual({
      entities: [entity('Ada', 'came back', 'likes tea')],
      relations: [relation('Bob', 'knows', 'Ada')],
    });
    const restored = (await memory('history')).filter(
      ({ operation, fact }) => operation.startsWith('add') && fact === 'likes tea',
    );
    expect(restored).toMatchObject([{ at: events[3].at }]);
    expect((await memory('restore', { id: tea })).skipped[0].reason).toBe('already restored');
    expect(await memory.failure('restore', { id: 999 })).toContain('No deletion');

    const { texts } = await client.call('memory', { operation: 'history', namespace: `test-${namespaces}`, limit: 2 });
    expect(await memory('history', JSON.parse(texts[1]!))).toEqual((await memory('history')).slice(2));
  });

  test('fifty writes at once all survive', async () => {
    await Promise.all(
      Array.from({ length: 50 }, (_, index) => memory.create(entity(`e${index}`), entity('shared', `${index}`))),
    );
    const { entities } = await memory.all();
    expect([entities.size, entities.get('shared')?.length]).toEqual([51, 50]);
  });

  test('random sequences of operations agree with a simple model', async () => {
    const property = fc.asyncProperty(steps, async (sequence) => {
      const model = new Model(freshMemory());
      for (const step of sequence) await model.take(step);
      await model.check();
    });
    await fc.assert(property, { seed: 6, numRuns: 15 });
  });
});
