import { readdirSync } from 'node:fs';
import { parseSettings } from '@devtools/platform/config';
import { describe, expect, it } from 'vitest';
import { maySendToOsv, PUBLIC_OSV } from '../advisories/add-advisories.ts';
import { ecosystems } from '../ecosystems/index.ts';
import { ecosystemNamed } from '../lookup/questions.ts';
import { RegistryConfig } from './config.ts';
import { locate } from './locate.ts';

const REPO = 'https://repo.test/simple/';

function configOf(variables = {}, entries = []) {
  const registries = entries.map((entry) => ({ mirror: false, private: [], ...entry }));
  return new RegistryConfig(parseSettings(variables, { ...parseSettings().file, registries }));
}

function addressesOf(ecosystem, dependency, config = configOf()) {
  return locate({ ecosystem, ...dependency }, ecosystemNamed(ecosystem).source, config);
}

function hostsOf(...parameters) {
  return addressesOf(...parameters).map(({ url }) => new URL(url).host);
}

it('has one line in the index for each folder of an ecosystem', () => {
  const folders = readdirSync(new URL('../ecosystems', import.meta.url)).filter((name) => !name.includes('.'));
  expect(ecosystems.map(({ id }) => id)).toEqual(folders);
});

describe('the registries to ask', () => {
  it("are a manifest's own alone, guarded, unless it lets the default follow", () => {
    expect(addressesOf('python', { name: 'a', registries: [REPO] })).toMatchObject([
      { url: REPO, isTrusted: false, isPublic: false },
    ]);
    expect(hostsOf('python', { name: 'a', registries: [REPO], fallsBack: true })).toEqual(['repo.test', 'pypi.org']);
  });

  it("are the operator's mirror where a manifest names the public one", () => {
    expect(
      hostsOf('python', { name: 'a', registries: ['https://pypi.org/simple'] }, configOf({ PIP_INDEX_URL: REPO })),
    ).toEqual(['repo.test']);
  });

  it("put a build's public repositories after the usual ones", () => {
    const dependency = { name: 'androidx.room:room', registries: ['https://jitpack.io', REPO], fallsBack: true };
    expect(hostsOf('java-gradle', dependency)).toEqual([
      'repo.test',
      'dl.google.com',
      'repo.maven.apache.org',
      'jitpack.io',
    ]);
  });

  it.each([
    ['python', 'Acme_Tools', configOf({}, [{ url: REPO, private: ['acme-*'] }])],
    ['java-maven', 'com.acme.web:core', configOf({}, [{ url: REPO, private: ['com.acme*'] }])],
    ['go', 'git.test/acme/lib', configOf({ GOPRIVATE: 'git.test/acme' })],
  ])('are never public for the private %s name %s', (ecosystem, name, config) => {
    expect(() => addressesOf(ecosystem, { name }, config)).toThrow('the name is private');
  });

  it('do not include the public proxy when GOPROXY rules it out', () => {
    expect(() => addressesOf('go', { name: 'git.test/a' }, configOf({ GOPROXY: 'direct' }))).toThrow('GOPROXY');
  });

  it('for a private Go module are only the proxies that have an entry, as any other may be public', () => {
    const variables = { GOPRIVATE: 'git.test', GOPROXY: 'https://open.test,https://repo.test/go,direct' };
    const module = { name: 'git.test/a' };
    expect(hostsOf('go', module, configOf(variables, [{ url: 'https://repo.test/' }]))).toEqual(['repo.test']);
    expect(() => addressesOf('go', module, configOf(variables))).toThrow('the name is private');
  });

  it.each(['${USER}:${TOKEN}', '$USER:$TOKEN', '__token__:${TOKEN}'])(
    "get the operator's login where a manifest has the variables %s for one",
    (login) => {
      const dependency = { name: 'a', registries: [REPO.replace('//', `//${login}@`)] };
      expect(addressesOf('python', dependency, configOf({}, [{ url: REPO, token: 'real' }]))).toMatchObject([
        { authorization: 'Bearer real' },
      ]);
    },
  );

  it('get GITHUB_TOKEN only on its own server, and only after an anonymous try', () => {
    const config = configOf({ GITHUB_TOKEN: 'secret' });
    function logins(registry) {
      return addressesOf('swift', { name: 'host/a/b', registries: [registry] }, config).map(({ authorization }) =>
        Boolean(authorization),
      );
    }
    expect([logins('https://github.com/'), logins('https://github.com.evil.test/')]).toEqual([[false, true], [false]]);
  });
});

it.each([
  ['a public package', {}, [], true],
  ['a package from a configured registry', { PIP_INDEX_URL: REPO }, [{ url: REPO }], false],
  ['a package from a mirror', { PIP_INDEX_URL: REPO }, [{ url: REPO, mirror: true }], true],
  ['a private name on a mirror', { PIP_INDEX_URL: REPO }, [{ url: REPO, mirror: true, private: ['acme*'] }], false],
  [
    "a private name, to the operator's OSV",
    { PIP_INDEX_URL: REPO, OSV_URL: 'https://osv.test' },
    [{ url: REPO, private: ['acme*'] }],
    true,
  ],
  [
    'a private name, to the public OSV set by hand',
    { PIP_INDEX_URL: REPO, OSV_URL: PUBLIC_OSV },
    [{ url: REPO, private: ['acme*'] }],
    false,
  ],
])('decides whether to send OSV %s', (_, variables, entries, expected) => {
  const config = configOf(variables, entries);
  const [address] = addressesOf('python', { name: 'acme' }, config);
  expect(maySendToOsv({ name: 'acme', address }, config)).toBe(expected);
});
