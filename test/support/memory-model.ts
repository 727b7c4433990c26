import fc from 'fast-check';
import { expect } from 'vitest';
import { entity, type Memory, namesIn, relation } from './memory.ts';

const NAMES = ['ant', 'bee', 'cow', 'dog'];
const WORDS = ['red', 'green', 'blue', 'violet'];
const name = fc.constantFrom(...NAMES);
const texts = fc.array(
  fc.subarray(WORDS, { minLength: 1, maxLength: 2 }).map((words) => words.join(' ')),
  { maxLength: 3 },
);
const facts = fc.array(fc.tuple(name, texts), { minLength: 1, maxLength: 4 });
const links = fc.array(fc.tuple(name, fc.constantFrom('likes', 'sees'), name), { minLength: 1, maxLength: 5 });

export const steps = fc.array(
  fc.oneof(
    fc.record({ kind: fc.constantFrom('create', 'create', 'add', 'forget'), facts }),
    fc.record({ kind: fc.constantFrom('link', 'link', 'unlink'), links }),
    fc.record({ kind: fc.constantFrom('delete', 'delete and undo'), names: fc.uniqueArray(name, { minLength: 1 }) }),
  ),
  { minLength: 4, maxLength: 14, size: 'max' },
);

type Step = (typeof steps extends fc.Arbitrary<infer Steps> ? Steps : never)[number];

/** What memory should hold, as plainly as it can be said. */
export class Model {
  private readonly entities = new Map<string, Set<string>>();
  private readonly relations = new Set<string>();

  constructor(private readonly memory: Memory) {}

  async take(step: Step) {
    if ('facts' in step) await this.changeFacts(step.kind, step.facts);
    else if ('links' in step) await this.changeLinks(step.kind, step.links);
    else await this.delete(step.names, step.kind === 'delete and undo');
  }

  async check() {
    const { memory, entities, relations } = this;
    const graph = await memory.all('read_graph', { limit: 2 });
    expect(graph.entities).toEqual(new Map([...entities].map(([name, texts]) => [name, [...texts]])));
    expect(graph.relations.sort()).toEqual([...relations].sort());
    const opened = await memory.all('open_nodes', { names: NAMES, limit: 3 });
    expect(opened.relations.sort()).toEqual([...relations].sort());
    for (const word of [...WORDS, 'thing']) {
      const expected = [...entities].filter(([, texts]) => [...texts, 'thing'].some((text) => text.includes(word)));
      const found = await memory('search_nodes', { query: word });
      expect(namesIn(found).sort()).toEqual(expected.map(([name]) => name).sort());
    }
  }

  private async changeFacts(kind: string, facts: [string, string[]][]) {
    for (const [name, texts] of facts) {
      if (kind === 'create' && !this.entities.has(name)) this.entities.set(name, new Set());
      for (const text of texts) this.entities.get(name)?.[kind === 'forget' ? 'delete' : 'add'](text);
    }
    const items = facts.map(([entityName, texts]) => ({ entityName, contents: texts, observations: texts }));
    if (kind === 'create') await this.memory.create(...facts.map(([name, texts]) => entity(name, ...texts)));
    else if (kind === 'add') await this.memory('add_observations', { observations: items });
    else await this.memory('delete_observations', { deletions: items });
  }

  private async changeLinks(kind: string, links: [string, string, string][]) {
    for (const link of links) {
      if (kind === 'unlink') this.relations.delete(link.join(' '));
      else if (this.entities.has(link[0]) && this.entities.has(link[2])) this.relations.add(link.join(' '));
    }
    const relations = links.map((link) => relation(...link));
    await this.memory(kind === 'link' ? 'create_relations' : 'delete_relations', { relations });
  }

  private async delete(names: string[], undo: boolean) {
    const { restoreIds = [] } = await this.memory('delete_entities', { entityNames: names });
    if (undo) {
      for (const id of names.length % 2 ? restoreIds : restoreIds.reverse()) await this.memory('restore', { id });
      return;
    }
    for (const name of names) this.entities.delete(name);
    for (const link of this.relations) if (names.some((name) => link.includes(name))) this.relations.delete(link);
  }
}
