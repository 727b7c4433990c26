import { unescape } from 'node:querystring';
import { isLoopbackHost } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import type { Source } from '../ecosystems/ecosystem.ts';
import { type Dependency, unresolved } from '../manifests/dependency.ts';
import type { RegistryConfig } from './config.ts';
import { asBase, authorizationIn, isBeneath } from './urls.ts';

const MAX_URL_LENGTH = 4_096;

/** One registry, and on what terms to ask it. */
export interface Address {
  url: string;
  /** Chosen by the operator, and so spared the egress guard. */
  isTrusted: boolean;
  /** A public registry asked without a login: whatever it has is public knowledge. */
  isPublic: boolean;
  authorization?: string;
}

/** An OCI reference has no scheme. As with Docker, it is HTTPS unless the host is this machine or is configured otherwise. */
function toHttp(url: string, { settings }: RegistryConfig): string {
  const [, host = '', path] = /^oci:\/\/([^/]*)(.*)/i.exec(url) ?? [];
  const configured = settings.file.registries.map((entry) => new URL(entry.url)).find((entry) => entry.host === host);
  const http = host
    ? `${configured?.protocol ?? (isLoopbackHost(host.replace(/:\d+$/, '')) ? 'http:' : 'https:')}//${host}${path}`
    : url;

  const parsed = URL.parse(http);
  if (
    parsed &&
    http.length <= MAX_URL_LENGTH &&
    /^https?:$/.test(parsed.protocol) &&
    !/\$[{(\w]/.test(parsed.host + unescape(parsed.pathname))
  )
    return http;
  throw new DevtoolsError(
    'invalid_argument',
    unresolved(`the registry ${url.replace(/\/\/[^/]*@/, '//').slice(0, 100)}`),
  );
}

function isPublicUrl(url: string, { publicUrls }: Source): boolean {
  const base = asBase(url).replace(/^http:/, 'https:');
  return publicUrls.some((known) => asBase(known) === base);
}

function configuredUrls(name: string, source: Source, config: RegistryConfig): string[] {
  const chosen = source.configuredUrls(name, config).filter((url) => url !== undefined);
  return (chosen.length > 0 ? chosen : source.publicUrls.slice(0, 1)).map((url) => toHttp(url, config));
}

/** Those that the manifest names go first, unless they are public: then an operator's mirror stands in for them. */
function urlsToAsk(dependency: Dependency, configured: string[], source: Source, config: RegistryConfig): string[] {
  const declared = (dependency.registries ?? []).map((url) => toHttp(url, config));
  const publicOnes = declared.filter((url) => isPublicUrl(url, source));
  const hasMirror = !configured.every((url) => isPublicUrl(url, source));
  const usesConfigured = declared.length === 0 || dependency.fallsBack || publicOnes.length > 0;
  return [
    ...declared.filter((url) => !publicOnes.includes(url)),
    ...(usesConfigured ? configured : []),
    ...(hasMirror ? [] : publicOnes),
  ];
}

/** The registries that may be asked about a dependency, in the order to ask them. */
export function locate(dependency: Dependency, source: Source, config: RegistryConfig): Address[] {
  const configured = configuredUrls(dependency.name, source, config);
  const urls = urlsToAsk(dependency, configured, source, config);
  if (urls.length === 0) throw new DevtoolsError('invalid_argument', `name its registry: ${source.nameExample}`);

  // Of two spellings of one address, the configured one holds the operator's login.
  const addresses = [...new Set(urls.map(asBase))].flatMap((url): Address[] => {
    const written = [...configured, ...urls].find((candidate) => asBase(candidate) === url) ?? url;
    const authorization =
      authorizationIn(written) ?? source.authorization?.(url, config) ?? config.authorizationFor(url);
    if (!isPublicUrl(url, source)) {
      const isOperators = source.isTrusted?.(url, config) ?? configured.some((base) => isBeneath(url, base));
      return [{ url, isTrusted: isOperators || config.entryFor(url) !== undefined, isPublic: false, authorization }];
    }
    // Asking without the login first tells public packages from the private ones that live beside them.
    const secure = { url: url.replace(/^http:/, 'https:'), isTrusted: true };
    const anonymous = config.isPrivate(dependency.name) ? [] : [{ ...secure, isPublic: true }];
    return authorization ? [...anonymous, { ...secure, isPublic: false, authorization }] : anonymous;
  });

  if (addresses.length > 0) return addresses;
  throw new DevtoolsError(
    'failed_precondition',
    'the name is private, and no private registry is set for its ecosystem',
  );
}
