import type { Gateway } from '../gateway/gateway.ts';
import { linkTo } from '../shell/route.ts';
import { inWords, type Relation } from './graph.ts';

/** What was done, and how to take it back. */
export interface Change {
  message: string;
  undo?: () => Promise<Change>;
}

interface Written {
  results?: { addedObservations?: string[] }[];
  restoreIds?: number[];
  skipped?: { reason: string }[];
}

const ALREADY_THERE = 'already there';

/** One namespace, through the memory tool. */
export class Namespace {
  constructor(
    private readonly gateway: Gateway,
    readonly name: string,
    private readonly allowed: unknown[],
  ) {}

  /** Policy leaves denied operations out of the tool's schema. */
  allows(...operations: string[]): boolean {
    return operations.every((operation) => this.allowed.includes(operation));
  }

  linkTo(entity?: string): string {
    return linkTo('memory', { namespace: this.name, ...(entity && { entity }) });
  }

  call<Blocks extends unknown[]>(operation: string, data: object, signal?: AbortSignal): Promise<Blocks> {
    return this.gateway.records('memory', { operation, namespace: this.name, data }, { signal });
  }

  async add(entityName: string, text: string): Promise<Change> {
    const { results } = await this.write('add_observations', { observations: [{ entityName, contents: [text] }] });
    if (!results?.[0]?.addedObservations) return { message: 'That fact was already there.' };
    return { message: 'Added the fact.', undo: () => this.deleteFact(entityName, text) };
  }

  /** Adds before it deletes, so that a failure between the two loses nothing. */
  async correct(entityName: string, old: string, text: string): Promise<Change> {
    const added = await this.add(entityName, text);
    const deleted = await this.deleteFact(entityName, old);
    async function undo(): Promise<Change> {
      await deleted.undo?.();
      await added.undo?.();
      return { message: 'Undid the correction.' };
    }
    return { message: 'Corrected the fact.', undo: deleted.undo && undo };
  }

  deleteFact(entityName: string, text: string): Promise<Change> {
    return this.delete('the fact', 'delete_observations', { deletions: [{ entityName, observations: [text] }] });
  }

  deleteRelation(relation: Relation): Promise<Change> {
    return this.delete(`“${inWords(relation)}”`, 'delete_relations', { relations: [relation] });
  }

  deleteEntity(name: string): Promise<Change> {
    return this.delete(`${name}, with its facts and relations`, 'delete_entities', { entityNames: [name] });
  }

  async restore(id: number): Promise<Change> {
    const [{ skipped = [] }] = await this.call<[Written]>('restore', { id });
    const reasons = [...new Set(skipped.map(({ reason }) => reason))];
    return { message: reasons.length > 0 ? `Restored what could be. Skipped: ${reasons.join('; ')}.` : 'Restored.' };
  }

  async export(): Promise<Change> {
    const response = await this.gateway.request(`memory/${encodeURIComponent(this.name)}?authors=true`);
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement('a'), { href, download: `${this.name}.jsonl` }).click();
    URL.revokeObjectURL(href);
    return { message: `Exported ${this.name} as JSON Lines.` };
  }

  private async delete(what: string, operation: string, data: object): Promise<Change> {
    const [id] = (await this.write(operation, data)).restoreIds ?? [];
    return { message: `Deleted ${what}.`, undo: id && this.allows('restore') ? () => this.restore(id) : undefined };
  }

  /** The tool skips an item that it cannot write, and here each write has one item. */
  private async write(operation: string, data: object): Promise<Written> {
    const [written] = await this.call<[Written]>(operation, data);
    const refused = written.skipped?.find(({ reason }) => reason !== ALREADY_THERE);
    if (refused) throw new Error(`That could not be done: ${refused.reason}.`);
    return written;
  }
}
