import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { read } from './test-support.ts';

function expectResultOrExplanation(fileName, content) {
  try {
    for (const line of read(fileName, content)) expect(line).not.toMatch(/^undefined/);
  } catch (error) {
    expect(error.message).toMatch(/^\S+ (?:cannot be read as|is not a manifest|is empty)[^\n]+$/);
    expect(error.message).not.toMatch(/Cannot (?:read|destructure)|is not (?:a function|iterable)|call stack/);
  }
}

const SAMPLES = [
  [
    'package.json',
    `{"name": "app", "dependencies": {"react": "^18.2.0", "ui": "workspace:*", "old": "npm:@acme/new@^2", "a": "file:../a",
      "b": "acme/b#main", "c": "git+ssh://git@git.test/c.git", "d": "https://files.test/d.tgz", "e": "catalog:"},
      "devDependencies": {"vite": "next"}, "peerDependencies": {"react": ">=17", "vue": "3"}}`,
    [
      'react ^18.2.0',
      'ui !workspace:',
      '@acme/new ^2 (installed as old)',
      'a !a local path',
      'b !git',
      'c !git',
      'd !a URL',
      'e !catalog:',
      'vite next',
      'vue 3',
    ],
  ],
  [
    'requirements-dev.txt',
    `# tools
Flask [async] >= 2.0, <3  # web
idna==3.7 \\
    --hash=sha256:abc
tomli ; python_version < "3.11"
-r base.txt
-e .
-e git+https://git.test/a.git#egg=alpha
beta @ https://files.test/beta.zip
gamma-1.0-py3-none-any.whl
`,
    [
      'Flask >= 2.0, <3',
      'idna ==3.7',
      'tomli',
      'base.txt !another file: check it by itself',
      './. !a local path',
      'alpha !version control',
      'beta !a URL',
      'gamma-1.0-py3-none-any.whl !a local path',
    ],
  ],
  ['requirements.txt', 'acme==1\n--index-url=https://pip.test/simple', ['acme ==1 @https://pip.test/simple']],
  ['requirements.in', '--extra-index-url https://pip.test/simple\nacme', ['acme @https://pip.test/simple+']],
  [
    'pyproject.toml',
    `[project]
name = "my_app"
dependencies = ["httpx (>=0.27,<1)", "Torch>=2", "shared"]
[project.optional-dependencies]
all = ["my-app[cli]", "rich"]
[dependency-groups]
test = ["pytest~=8.1", { include-group = "lint" }]
[tool.uv.sources]
torch = { index = "gpu" }
shared = { workspace = true }
[[tool.uv.index]]
name = "gpu"
url = "https://gpu.test/simple"
explicit = true`,
    ['httpx >=0.27,<1', 'Torch >=2 @https://gpu.test/simple', 'shared !the workspace', 'rich', 'pytest ~=8.1'],
  ],
  [
    'pyproject.toml',
    `[tool.poetry.dependencies]
python = "^3.11"
numpy = [{ version = "^1.26", python = "<3.12" }, { version = "^2", python = ">=3.12" }]
fork = { git = "https://git.test/fork.git" }
inner = { version = "1.0", source = "corp" }
lost = { version = "1.0", source = "nowhere" }
[tool.poetry.group.dev.dependencies]
black = "*"
[[tool.poetry.source]]
name = "corp"
url = "https://pip.test/simple"
priority = "explicit"`,
    [
      'numpy ^1.26',
      'numpy ^2',
      'fork !git',
      'inner 1.0 @https://pip.test/simple',
      'lost !could not resolve the index nowhere',
      'black *',
    ],
  ],
  [
    'go.mod',
    `module example.test/app // ours
require example.test/one v1.0.0
require(
\texample.test/two v1.2.0 // indirect
\t"example.test/three" v0.3.0
\t// example.test/gone v1.0.0
\texample.test/four v1.0.0
)
replace example.test/two => ../two
replace (
\texample.test/one v0.9.0 => example.test/fork v0.9.1
\texample.test/four => example.test/four v1.1.0
)`,
    [
      'example.test/one v1.0.0',
      'example.test/two !replaced by ../two',
      'example.test/three v0.3.0',
      'example.test/four v1.1.0',
    ],
  ],
  [
    'pom.xml',
    `<?xml version="1.0"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <parent><groupId>org.acme</groupId><artifactId>parent</artifactId><version>3</version></parent>
  <properties><base>1.10</base><lib.version>\${base}</lib.version><loop>\${loop}</loop></properties>
  <dependencyManagement><dependencies>
    <dependency><groupId>g</groupId><artifactId>lib</artifactId><version> \${lib.version} </version></dependency>
  </dependencies></dependencyManagement>
  <dependencies>
    <!-- <dependency><groupId>g</groupId><artifactId>gone</artifactId></dependency> -->
    <dependency><groupId>g</groupId><artifactId>lib</artifactId></dependency>
    <dependency><groupId>g</groupId><artifactId>managed</artifactId></dependency>
    <dependency><groupId>g</groupId><artifactId>odd</artifactId><version>\${loop}</version></dependency>
    <dependency><groupId>\${project.groupId}</groupId><artifactId>core</artifactId><version>\${project.version}</version></dependency>
  </dependencies>
  <build><plugins><plugin><artifactId>maven-jar-plugin</artifactId><version>3.3.0</version></plugin></plugins></build>
</project>`,
    [
      'org.acme:parent 3',
      'g:lib 1.10',
      'g:managed (a parent or BOM sets its version)',
      'g:odd (could not resolve the version ${loop})',
      'org.acme:core !this build',
      'org.apache.maven.plugins:maven-jar-plugin 3.3.0',
    ],
  ],
  [
    'build.gradle',
    `plugins { id 'org.acme.tool' version '1.2' }
ext { okVersion = '4.12.0' }
repositories { maven { url 'https://maven.test/releases' }; maven { url "$rootDir/repo" }; mavenCentral() }
dependencies {
  implementation "com.squareup:okhttp:$okVersion" // fast
  /* api 'com.gone:gone:1.0' */
  testImplementation 'junit:junit:4.13.2:tests@jar'
  runtimeOnly group: 'org.db', name: 'driver', version: okVersion
  implementation project(':core')
}`,
    [
      'org.acme.tool:org.acme.tool.gradle.plugin 1.2',
      'com.squareup:okhttp 4.12.0',
      'junit:junit 4.13.2',
      'org.db:driver 4.12.0',
    ].map((line) => `${line} @https://maven.test/releases+`),
  ],
  [
    'build.gradle.kts',
    `plugins { kotlin("jvm") version "2.0.0" }
val ktor: String = "2.3.1"
dependencies {
  implementation("io.ktor:ktor-core:\${ktor}")
  implementation("io.ktor:ktor-json")
  api("org.acme:lib:\${Versions.lib}")
  implementation(libs.coil.core)
  implementation(Deps.room)
}`,
    [
      'org.jetbrains.kotlin.jvm:org.jetbrains.kotlin.jvm.gradle.plugin 2.0.0',
      'io.ktor:ktor-core 2.3.1',
      'io.ktor:ktor-json (a platform or plugin sets its version)',
      'org.acme:lib (could not resolve the version ${Versions.lib})',
      'libs.coil.core !set in libs.versions.toml: check that file',
      'Deps.room !could not resolve Deps.room',
    ],
  ],
  [
    'gradle/libs.versions.toml',
    `[versions]
room = { strictly = "[2.5,3)", prefer = "2.6.1" }
[libraries]
room = { module = "androidx.room:room", version.ref = "room" }
ui = { group = "androidx.compose", name = "ui" }
junit = "junit:junit:4.13"
[plugins]
ksp = { id = "com.acme.ksp", version = "1.0" }`,
    [
      'androidx.room:room 2.6.1',
      'androidx.compose:ui (a platform or plugin sets its version)',
      'junit:junit 4.13',
      'com.acme.ksp:com.acme.ksp.gradle.plugin 1.0',
    ],
  ],
  [
    'Package.swift',
    `let nio = "2.60.0"
let package = Package(name: "app", dependencies: [
  .package(url: "https://github.com/apple/swift-nio.git", from: nio), // events
  // .package(url: "https://github.com/acme/gone.git", from: "1.0.0"),
  .package(name: "Log", url: "git@git.test:acme/log.git",
           .upToNextMinor(from: "1.5.0")),
  .package(url: "https://github.com/acme/edge", branch: "main"),
  .package(path: "../Local"),
])`,
    [
      'github.com/apple/swift-nio from: "2.60.0" @https://github.com/',
      'git.test/acme/log .upToNextMinor(from: "1.5.0") @https://git.test/',
      'github.com/acme/edge @https://github.com/ (follows a branch)',
      '../Local !a local path',
    ],
  ],
  [
    'Cargo.toml',
    `[workspace.dependencies]
tokio = "1.35"
[dependencies]
tokio.workspace = true
json = { package = "serde_json", version = "1" }
local = { path = "../local", version = "0.1" }
inner = { version = "1", registry = "corp" }
log = "0.4"
[target.'cfg(unix)'.dev-dependencies.nix]
version = "=0.27.1"
[patch.crates-io]
log = { git = "https://git.test/log" }`,
    [
      'tokio 1.35',
      'serde_json 1',
      'local !a local path',
      'inner !comes from the registry "corp", whose address is not in this file',
      'log !replaced by a patch',
      'nix =0.27.1',
    ],
  ],
  [
    'App.csproj',
    `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><EfVersion Condition="'$(A)' == ''">8.10</EfVersion></PropertyGroup>
  <ItemGroup>
    <PackageReference Include="Serilog" version="3.1.1" />
    <PackageReference Include="Ef"><Version>$(efversion)</Version></PackageReference>
    <PackageReference Include="Central" />
    <ProjectReference Include="../Core/Core.csproj" />
  </ItemGroup>
</Project>`,
    ['Serilog 3.1.1', 'Ef 8.10', 'Central (Directory.Packages.props sets its version)'],
  ],
  [
    'Gemfile',
    `source "https://rubygems.org"
rails = "7.1"
gem "rails", "~> #{rails}", '>= 7.1.2', require: false # web
gem 'fork',
  :github => 'acme/fork'
source 'https://gems.test' do
  group :test do
    gem('inner')
  end
  gem "inner-two", "1.0" if ENV["TWO"]
end
path "engines" do
  gem "billing"
end
gem "puma"`,
    [
      'rails ~> 7.1, >= 7.1.2 @https://rubygems.org',
      'fork !git',
      'inner @https://gems.test',
      'inner-two 1.0 @https://gems.test',
      'billing !a local path',
      'puma @https://rubygems.org',
    ],
  ],
  [
    'Chart.yaml',
    `name: app
dependencies:
  - { name: redis, version: 1.10, repository: "oci://charts.test/stable" } # cache
  - { name: common, version: 1.x, repository: "file://../common" }
  - { name: db, version: 2.0.0, repository: "@corp" }`,
    [
      'redis 1.10 @oci://charts.test/stable',
      'common !a local path',
      'db !comes from the repository "@corp", whose address is not in this file',
    ],
  ],
  [
    'Dockerfile.prod',
    `ARG NODE="20.10"
ARG BASE
from --platform=$BUILDPLATFORM docker.io/node:\${NODE}-alpine@sha256:abc as Build
# FROM gone:1
FROM build
FROM $BASE
FROM scratch
COPY --from=0 /a /a
COPY --from=images.test:5000/acme/tool:v2 /tool /tool`,
    ['node 20.10-alpine', '$BASE !could not resolve $BASE', 'images.test:5000/acme/tool v2 @oci://images.test:5000/'],
  ],
  [
    'docker-compose.override.yml',
    `x-db: &db
  image: postgres:\${PG:-16.10}
services:
  db: { <<: *db }
  app: { image: "app:dev", build: . }
  web:
    image: nginx:\${TAG}
    ports: !reset []`,
    ['postgres 16.10', 'app !this build', 'nginx (could not resolve the version ${TAG})'],
  ],
  [
    '.github\\workflows\\CI.yml',
    `on: push
jobs:
  test:
    container: { image: "node:20" }
    services: { db: { image: "redis:7" } }
    steps:
      - uses: github/codeql-action/init@v3 # scan
      - uses: github/codeql-action/analyze@v3
      - run: make
      - uses: ./local
      - uses: docker://alpine:3.19
  shared:
    uses: acme/flows/.github/workflows/build.yml@main`,
    ['github/codeql-action v3', './local !a local path', 'alpine 3.19', 'node 20', 'redis 7', 'acme/flows main'],
  ],
];

describe.each(SAMPLES)('%s', (fileName, content, expected) => {
  it('is read', () => {
    expect(read(fileName, content)).toEqual(expected);
  });

  it('reads the same with a BOM, CRLF, blank lines, trailing spaces and a name in capitals', () => {
    const saved = `\uFEFF\r\n${content.replaceAll('\n', '  \r\n')}\r\n\r\n`;
    expect(read(fileName.toUpperCase(), saved)).toEqual(expected);
  });

  it('reads the same when pasted with no-break spaces', () => {
    expect(read(fileName, content.replaceAll(' ', '\u00A0'))).toEqual(expected);
  });

  it('gives dependencies or one line of explanation wherever it is cut short', () => {
    const property = fc.property(fc.nat(content.length), (length) => {
      expectResultOrExplanation(fileName, content.slice(0, length));
    });
    fc.assert(property, { seed: 4, numRuns: 25 });
  });

  it('gives dependencies or one line of explanation for any text, alone or typed into it', () => {
    const ownWords = fc.string({ unit: fc.constantFrom(...content.split(/\b|(?=\W)/)) });
    const edit = fc.tuple(fc.nat(content.length), fc.nat(20), fc.oneof(fc.string({ unit: 'binary' }), ownWords));
    const property = fc.property(edit, ([at, removed, text]) => {
      expectResultOrExplanation(fileName, text);
      expectResultOrExplanation(fileName, content.slice(0, at) + text + content.slice(at + removed));
    });
    fc.assert(property, { seed: 4, numRuns: 150 });
  });
});

it.each([
  ['package.json', '{"dependencies": {"a": 1}}', /expected string.*dependencies\.a/],
  ['Cargo.toml', '[dependencies]\nserde = ', /line 2/],
  ['pom.xml', '<project><dependencies></project>', /cannot be read as pom\.xml/],
  ['go.mod', ' \n', /is empty/],
  ['yarn.lock', 'a', /not a manifest that can be checked.*package\.json/],
])('says what is wrong with a bad %s', (fileName, content, message) => {
  expect(() => read(fileName, content)).toThrow(message);
});

it('refuses a manifest that would have every package asked of countless registries', () => {
  const content = Array.from({ length: 51 }, (_, index) => `--extra-index-url https://pip.test/${index}\np${index}`);
  expect(() => read('requirements.txt', content.join('\n'))).toThrow('more than 50 registries');
});

it.each(['${a}', '\\"', '${', ' ', 'a:', 'maven { ', '=begin\n'])('gets through a megabyte of %j', (unit) => {
  const starts = { 'build.gradle': 'id api "a.b:c:', Gemfile: 'source ', 'Package.swift': '.package(url: ' };
  for (const [fileName, start] of Object.entries(starts))
    expectResultOrExplanation(fileName, start + unit.repeat(2 ** 20 / unit.length));
});
