import { gitTagsFormat, refsPath } from '../../upstream/git-tags.ts';
import { github } from '../../upstream/github.ts';
import type { Source } from '../ecosystem.ts';
import { versioning } from './versioning.ts';

// A lone number, such as a year, is no version to Swift.
const tags = gitTagsFormat('swift-tags', versioning, (tag) => (tag.includes('.') ? tag.replace(/^v/, '') : ''));

export const source: Source = {
  namePattern: /^[\w.:-]+(?:\/[\w~-][\w.~-]*)+$/,
  nameExample: 'https://github.com/vapor/vapor',
  ...github,
  formats: [tags],
  list: (endpoint, { name }) => endpoint.read(refsPath(name.slice(name.indexOf('/') + 1)), tags),
  details: (_endpoint, name) => Promise.resolve({ repository: `https://${name}` }),
};
