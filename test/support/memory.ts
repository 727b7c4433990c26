import { setTimeout as sleep } from 'node:timers/promises';
import type { TestClient } from '@devtools/testing';

export function entity(name: string, ...observations: string[]) {
  return { name, entityType: 'thing', observations };
}

export function relation(from: string, relationType: string, to: string) {
  return { from, to, relationType };
}

export function namesIn(result: { entities?: { name: string }[] }) {
  return (result.entities ?? []).map(({ name }) => name);
}

export function toJsonLines(lines: object[]) {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

/** The memory tool, on one namespace. */
export function memoryOf(client: TestClient, namespace?: string) {
  function call(operation: string, data?: object) {
    return client.json('memory', { operation, namespace, data });
  }
  return Object.assign(call, {
    failure: (operation: string, data?: object) => client.failure('memory', { operation, namespace, data }),
    create: (...entities: object[]) => call('create_entities', { entities }),
    relate: (...relations: object[]) => call('create_relations', { relations }),
    find: async (query: string) => namesIn(await call('search_nodes', { query })),
    /** Follows the cursor to the end, and joins the parts of an entity that spans pages. */
    async all(operation = 'read_graph', data: object = {}) {
      const entities = new Map<string, string[]>();
      const relations: string[] = [];
      let cursor: string | undefined;
      let pages = 0;
      do {
        const page = await call(operation, { ...data, cursor });
        for (const { name, observations = [] } of page.entities ?? []) {
          entities.set(name, [...(entities.get(name) ?? []), ...observations]);
        }
        for (const { from, relationType, to } of page.relations ?? []) relations.push(`${from} ${relationType} ${to}`);
        cursor = page.cursor;
        pages++;
      } while (cursor);
      return { entities, relations, pages };
    },
  });
}

export type Memory = ReturnType<typeof memoryOf>;

/** Each writer adds entities, and facts to a shared one, until `work` ends. Returns what was acknowledged. */
export async function writeDuring(writers: Memory[], work: (moreWrites: () => Promise<void>) => Promise<void>) {
  const acknowledged: string[] = [];
  const failures: string[] = [];
  let onWrite: (() => unknown) | undefined;
  let writing = true;
  const loops = writers.map(async (memory, writer) => {
    for (let count = 0; writing; count++) {
      const name = `note ${writer}-${count}`;
      try {
        await memory.create(entity(name, `about ${name}`), entity('shared', name));
        acknowledged.push(name);
        onWrite?.();
      } catch (error) {
        failures.push(String(error));
        await sleep(50);
      }
    }
  });
  function moreWrites() {
    const goal = acknowledged.length + 20;
    return new Promise<void>((resolve) => (onWrite = () => acknowledged.length >= goal && resolve()));
  }
  await work(moreWrites).finally(() => (writing = false));
  await Promise.all(loops);
  return { acknowledged, failures };
}
