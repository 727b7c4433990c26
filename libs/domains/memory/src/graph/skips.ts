import { findNearNames } from '../search/find-entities.ts';
import { MAX_NAME_LENGTH, preview, type Skip } from './facts.ts';
import type { Scope } from './scope.ts';

/** Each costs a search. */
const MAX_NAMES_TO_SUGGEST_FOR = 10;

/** Gathers what a call leaves out, and why. */
export class Skips {
  private readonly skips: (Skip & { unknownName?: string })[] = [];

  add(item: string, reason: string): void {
    this.skips.push({ item, reason, near: [] });
  }

  unknownEntity(item: string, name: string): void {
    const reason = item === name ? 'no such entity' : `no entity is named "${preview(name)}"`;
    this.skips.push({ item: item.slice(0, 3 * MAX_NAME_LENGTH), reason, near: [], unknownName: name });
  }

  /** The skips, with the existing names that are close to each unknown one. */
  async withNearNames(scope: Scope): Promise<Skip[]> {
    const found = new Map<string, string[]>();
    for (const skip of this.skips) {
      const name = skip.unknownName?.slice(0, MAX_NAME_LENGTH);
      if (!name) continue;
      if (!found.has(name) && found.size < MAX_NAMES_TO_SUGGEST_FOR) found.set(name, await findNearNames(scope, name));
      skip.near = found.get(name) ?? [];
    }
    return this.skips.map(({ item, reason, near }) => ({ item, reason, near }));
  }
}
