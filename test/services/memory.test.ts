import { type Platform, startPlatform, startPostgres, type TestPostgres } from '@devtools/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { entity, memoryOf, relation, writeDuring } from '../support/memory.ts';

let postgres: TestPostgres;
/** One gateway with a memory service of its own, and two that run the domain themselves, all on one database. */
let platforms: Platform[];

beforeAll(async () => {
  postgres = await startPostgres();
  const env = { DATABASE_URL: postgres.url };
  platforms = await Promise.all(
    (['services', 'stdio', 'stdio'] as const).map((shape) => startPlatform({ shape, domains: ['memory'], env })),
  );
});
afterAll(async () => {
  await Promise.all(platforms.map((platform) => platform.stop()));
  await postgres.stop();
});

function connectAll(namespace: string) {
  return Promise.all(platforms.map(async (platform) => memoryOf(await platform.connect(), namespace)));
}

test('overlapping batches in opposite orders neither deadlock nor lose a fact', async () => {
  const writers = await connectAll('overlap');
  const names = Array.from({ length: 40 }, (_, index) => `n${index}`);
  await Promise.all(
    Array.from({ length: 18 }, async (_, round) => {
      const memory = writers[round % 3]!;
      const order = round % 2 ? names : names.toReversed();
      await memory.create(...order.map((name) => entity(name, `round ${round}`)), entity('doomed'));
      await memory.relate(...order.map((name) => relation(name, 'meets', 'n0')));
      await memory('delete_entities', { entityNames: ['doomed'] });
    }),
  );
  const { entities, relations } = await writers[0]!.all();
  expect([...entities.values()].map((texts) => texts.length)).toEqual(names.map(() => 18));
  expect(relations).toHaveLength(40);
});

test('nothing acknowledged is lost when the service is killed and PostgreSQL crashes in mid-write', async () => {
  const writers = await connectAll('busy');
  const { acknowledged, failures } = await writeDuring(writers, async (moreWrites) => {
    await moreWrites();
    await platforms[0]!.services.get('memory')!.stop('SIGKILL');
    await platforms[0]!.startService('memory');
    for (let round = 0; round < 3; round++) {
      await moreWrites();
      await postgres.crash();
      await postgres.restart();
    }
    await moreWrites();
  });
  const { entities } = await writers[1]!.all();
  const stored = [...entities.keys()].filter((name) => name !== 'shared');
  expect(stored).toEqual(expect.arrayContaining(acknowledged));
  // A call that failed is there whole or not at all.
  expect(entities.get('shared')?.sort()).toEqual(stored.sort());
  expect(failures.length).toBeGreaterThan(0);
  expect(failures.filter((failure) => !/PostgreSQL cannot be reached|service is unavailable/.test(failure))).toEqual(
    [],
  );
});
