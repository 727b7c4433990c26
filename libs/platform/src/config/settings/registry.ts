import { z } from 'zod';
import { decimal, duration, httpUrl, list, path, secret, text } from '../fields.ts';

/** As Go reads it: separated by `,` or `|`, with `direct` and `off` among the addresses. */
const goProxies = text()
  .transform((value) => value.replaceAll('|', ','))
  .pipe(list(text().refine((proxy) => /^(direct|off)$/.test(proxy) || URL.canParse(proxy), 'expected URLs')));

export const registrySettings = {
  NPM_CONFIG_REGISTRY: httpUrl().optional().describe("npm's default registry, in place of the one in `.npmrc`."),
  NPM_CONFIG_USERCONFIG: path().optional().describe("The user's `.npmrc`, in place of `~/.npmrc`."),
  PIP_INDEX_URL: httpUrl().optional().describe('A Python index, with its `/simple`, in place of PyPI.'),
  GOPROXY: goProxies.prefault('').describe('Go module proxies, in order. Only those on HTTP are asked.'),
  GOPRIVATE: list(text())
    .prefault('')
    .describe('Go module prefixes that go only to a proxy under `registries:`, and not to the public OSV.'),
  MAVEN_REPOSITORIES: list(httpUrl())
    .prefault('')
    .describe("Maven repositories, in order, in place of Maven Central, Google's and the Gradle plugin portal."),
  CARGO_INDEX_URL: text()
    .transform((url) => url.replace(/^sparse\+/, ''))
    .pipe(httpUrl())
    .optional()
    .describe('A sparse Cargo index, in place of crates.io.'),
  NUGET_SOURCE_URL: httpUrl().optional().describe("A NuGet v3 feed's `index.json`, in place of nuget.org."),
  RUBYGEMS_URL: httpUrl().optional().describe('A gem server, in place of rubygems.org.'),
  GITHUB_SERVER_URL: httpUrl().optional().describe('Where actions, and Swift packages on github.com, are looked up.'),
  GITHUB_TOKEN: secret().optional().describe('For private repositories on that server.'),
  DOCKER_HUB_URL: httpUrl().optional().describe('The registry for images that name no host, without `/v2`.'),
  OSV_URL: z
    .union([z.literal('off'), httpUrl()], { error: 'expected an http or https URL, or off' })
    .optional()
    .describe('An OSV server for advisories, or `off`. A server set here is also asked about private packages.'),
  MODELS_CATALOG_URL: httpUrl().optional().describe("The whole URL of a copy of models.dev's `api.json`."),
  SHADCN_BASE_URL: httpUrl().optional().describe('A copy of the shadcn/ui site.'),
  PACKAGE_COOLDOWN_HOURS: decimal().prefault('0').describe('Holds back releases younger than this. 0 is off.'),
  PACKAGE_CACHE_TTL: duration()
    .prefault('5m')
    .describe("How long a registry's answer is used before it is revalidated."),
};
