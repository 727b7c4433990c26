import { gitTagsFormat, refsPath } from '../../upstream/git-tags.ts';
import { github } from '../../upstream/github.ts';
import { isTag } from '../../versioning/tag.ts';
import { releaseNumbers } from '../../versioning/versioning.ts';
import type { Source } from '../ecosystem.ts';
import { versioning } from './versioning.ts';

const tags = gitTagsFormat('action-tags', versioning);

export const source: Source = {
  namePattern: /^\w[\w-]*\/(?!\.+$)[\w.-]+$/,
  nameExample: 'owner/repo',
  ...github,
  formats: [tags],
  list: (endpoint, { name }) => endpoint.read(refsPath(name), tags),
  details: (endpoint, name) => Promise.resolve({ repository: `${endpoint.url}${name}` }),

  /** Whoever follows `v4` is offered `v5`, but only if that tag exists. */
  extras(_endpoint, { requirement = '' }, latest, { releases }) {
    const precision = isTag(requirement) ? releaseNumbers(requirement).length : Infinity;
    const short = latest.version.split('.').slice(0, precision).join('.');
    const offered = releases.find(({ version }) => version === short) ?? latest;
    return { latestVersion: offered.version, sha: offered.commit };
  },
};
