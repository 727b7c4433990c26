import { expect, it } from 'vitest';
import { read } from './test-support.ts';

function pom(own, dependencies) {
  const listed = dependencies.map((coordinates) => `<dependency>${elementsOf(coordinates)}</dependency>`);
  return `<project>${own}<dependencies>${listed.join('')}</dependencies></project>`;
}

function elementsOf(coordinates) {
  const [group, artifact, version] = coordinates.split(':');
  return `<groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
}

it.each([
  [
    'package.json',
    `{"dependencies": {"a": "1", "b": "1", "c": "1", "d": "1", "e": "1"}, "overrides": {"a": "file:../a", "e": {"x": "1"}},
      "resolutions": {"**/b": "link:../b", "d": "patch:d@1#d.patch"}, "pnpm": {"overrides": {"c@1": "workspace:*"}}}`,
    ['a !a local path', 'b !a local path', 'c !workspace:', 'd 1', 'e 1'],
  ],
  [
    'pom.xml',
    pom(`<parent>${elementsOf('com.acme:root:2-SNAPSHOT')}</parent>`, [
      'com.acme:core:2-SNAPSHOT',
      'com.acme:api:${project.parent.version}',
      'com.acme:released:1',
    ]),
    ['com.acme:root !this build', 'com.acme:core !this build', 'com.acme:api !this build', 'com.acme:released 1'],
  ],
  [
    'build.gradle.kts',
    `repositories {
  mavenCentral()
  maven {
    credentials { username = "\${user}" }
    authentication { create<BasicAuthentication>("basic") { } }
    url = uri("https://maven.test/inner")
  }
  maven(url = "https://maven.test/short")
}
subprojects {
  publishing { repositories { maven { url = uri("https://maven.test/uploads") } } }
}
dependencies { api("com.acme:lib:1.0") }`,
    ['com.acme:lib 1.0 @https://maven.test/inner,https://maven.test/short+'],
  ],
  [
    'Gemfile',
    `source "https://rubygems.org"
git_source(:corp) { |name| "https://git.test/#{name}.git" }
gem "inner", corp: "inner"
source("https://gems.test") { gem "paid" }
path("engines") {
  gem "billing"
}
group(:test) { gem "rspec", { require: false } }`,
    ['inner !git', 'paid @https://gems.test', 'billing !a local path', 'rspec @https://rubygems.org'],
  ],
  [
    'pyproject.toml',
    '[project]\ndependencies = ["inner"]\n[[tool.pdm.source]]\nname = "pypi"\nurl = "https://pip.test/simple"',
    ['inner @https://pip.test/simple'],
  ],
  ['pyproject.toml', '[project]\ndependencies = ["inner"]\n[tool.uv]\nno-index = true', ['inner !find-links']],
  ['compose.yaml', 'services:\n  app: { image: "inner:1", pull_policy: never }', ['inner !this build']],
])('keeps from the public registry what a %s takes from elsewhere (%#)', (fileName, content, expected) => {
  expect(read(fileName, content)).toEqual(expected);
});

it.each([
  ['package.json', '{"dependencies": {"a": "npm:^1.2.3", "b": "npm:1.0.0"}}', ['a ^1.2.3', 'b 1.0.0']],
  [
    'build.gradle.kts',
    `implementation("org.log", "api", "2.0.9")
systemProperty("a.b", "c", "d")
developmentOnly("org.web:devtools")
api("org.yaml:parser") { version { strictly("1.33") } }`,
    ['org.web:devtools (a platform or plugin sets its version)', 'org.yaml:parser 1.33', 'org.log:api 2.0.9'],
  ],
  ['Cargo.toml', '[dev_dependencies]\na = "1"\n[build_dependencies]\nb = "2"', ['a 1', 'b 2']],
  [
    'pom.xml',
    pom(`<build><extensions><extension>${elementsOf('g:os:1.7')}</extension></extensions></build>`, []),
    ['g:os 1.7'],
  ],
  ['Dockerfile', 'FROM golang AS golang\nFROM golang\nCOPY --from=golang /a /a', ['golang']],
  ['Dockerfile', 'FROM node\nRUN <<END\nFROM no\nEND \nFROM nginx', ['node', 'nginx']],
  ['action.yml', 'runs:\n  using: docker\n  image: docker://alpine:3.19', ['alpine 3.19']],
  [
    'pyproject.toml',
    '[project]\ndynamic = ["dependencies"]',
    ['dependencies !set by the build backend: check the file that it reads'],
  ],
  [
    'Gemfile',
    'gemspec\neval_gemfile "Gemfile.local"\n%w[a b].each { |name| gem name }',
    [
      'gemspec !a .gemspec is not read',
      'Gemfile.local !another file: check it by itself',
      'name !could not resolve its name',
    ],
  ],
])('passes over nothing in a %s (%#)', (fileName, content, expected) => {
  expect(read(fileName, content)).toEqual(expected);
});

it('takes a text file for requirements only if its name, its folder or its lines say so', () => {
  expect(read('requirements/dev.txt', 'pytest')).toEqual(['pytest']);
  expect(read('dev.txt', 'pytest\nruff>=0.4')).toEqual(['pytest', 'ruff >=0.4']);
  expect(() => read('passwords.txt', 'hunter2\nc2VjcmV0==\n')).toThrow('not a manifest');
});

it.each([
  ['build.gradle', 'repositories { maven { url "https://maven.test" } }\ndependencies { api "com.acme:lib:1.0" }'],
  [
    'pom.xml',
    `<project><repositories><repository><id>central</id><url>https://maven.test</url></repository></repositories>
    <dependencies><dependency><groupId>com.acme</groupId><artifactId>lib</artifactId><version>1.0</version></dependency></dependencies></project>`,
  ],
])('lets no public repository follow the only one that a %s has', (fileName, content) => {
  expect(read(fileName, content)).toEqual(['com.acme:lib 1.0 @https://maven.test']);
});

it('reads a manifest that is still in its code fence', () => {
  expect(read('package.json', '```json\n{"dependencies": {"a": "1"}}\n```\n')).toEqual(['a 1']);
});

it('takes the registries of a package.json from the .npmrc beside it', () => {
  const manifest = '{"dependencies": {"@acme/ui": "1", "react": "18"}}';
  expect(read('package.json', manifest, '@acme:registry=https://npm.test/')).toEqual([
    '@acme/ui 1 @https://npm.test/',
    'react 18',
  ]);
});

it("reads the dependencies of Hatch's environments", () => {
  const content = `[tool.hatch.envs.default]\ndependencies = ["pytest>=8"]
[tool.hatch.envs.docs]\nextra-dependencies = ["mkdocs"]\ndetached = true`;
  expect(read('pyproject.toml', content)).toEqual(['pytest >=8', 'mkdocs']);
});

it('reads an image that a RUN instruction mounts, but not a stage', () => {
  const content = `FROM python:3.12 AS base
RUN --mount=type=cache,target=/cache --mount=from=tools/uv:0.5.1,source=/uv,target=/bin/uv uv sync
RUN --mount=type=bind,from=base,target=/base true`;
  expect(read('Dockerfile', content)).toEqual(['python 3.12', 'tools/uv 0.5.1']);
});

it.each([
  ['dependencies = ["inner"]\nenv-vars = { PIP_INDEX_URL = "https://pypi.test" }', /^inner !.*PIP_INDEX_URL/],
  ['dependencies = ["django=={matrix:django}"]', /^django !.*matrix:django/],
])('skips what a Hatch environment leaves to a variable (%#)', (table, expected) => {
  expect(read('pyproject.toml', `[tool.hatch.envs.default]\n${table}`)).toEqual([expect.stringMatching(expected)]);
});
