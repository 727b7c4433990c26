import { expect, it } from 'vitest';
import { source } from './source.ts';

const [short, full] = source.formats;

it('keeps of a document only what answers need', () => {
  const manifest = {
    dependencies: { a: '1' },
    dist: { tarball: 'https://files.test/a.tgz' },
    readme: 'x'.repeat(10_000),
  };
  const document = {
    'dist-tags': { latest: '1.0.0', broken: 'x' },
    versions: { '1.0.0': manifest, '2.0.0-rc.1': manifest },
  };

  expect(short.parse(JSON.stringify(document), {})).toEqual({
    channels: { latest: '1.0.0' },
    releases: [{ version: '2.0.0-rc.1', prerelease: true }, { version: '1.0.0' }],
  });
});

it('reads the odd shapes of old documents', () => {
  const about = { homepage: ['https://a.test'], license: { type: 'MIT' }, repository: 7, description: null };
  const document = { ...about, time: { unpublished: {} }, versions: { '0.1.0': { deprecated: false }, junk: null } };

  expect(full.parse(JSON.stringify(document), {})).toEqual({
    channels: {},
    releases: [{ version: '0.1.0' }],
    details: { homepage: 'https://a.test', license: 'MIT' },
  });
});
