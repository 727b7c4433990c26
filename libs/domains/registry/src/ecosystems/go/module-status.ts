import { withReason } from '../../upstream/listing.ts';
import { readDirectives } from './mod-file.ts';
import { versioning } from './versioning.ts';

/** What a published go.mod says of its own module. */
export interface ModuleStatus {
  /** False for the one line that a proxy makes up for a repository without a go.mod. */
  isWritten: boolean;
  deprecated?: string;
  retractions: { low: string; high: string; reason: string }[];
}

export function readModuleStatus(text: string): ModuleStatus {
  const directives = readDirectives(text);
  const notice = /^Deprecated:([^]*)/m.exec(directives.find(({ verb }) => verb === 'module')?.comment ?? '');
  return {
    isWritten: !/^module \S+\n?$/.test(text),
    deprecated: notice ? withReason('deprecated', notice[1]) : undefined,
    retractions: directives
      .filter(({ verb, words }) => verb === 'retract' && words.length > 0 && words.every(versioning.isValid))
      .map(({ words: [low = '', high = low], comment }) => ({ low, high, reason: comment })),
  };
}
