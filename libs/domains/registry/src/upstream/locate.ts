import { unescape } from 'node:querystring';
import { isLoopbackHost } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import type { Source } from '../ecosystems/ecosystem.ts';
import { type Dependency, unresolved } from '../manifests/dependency.ts';
import type { RegistryConfig } from './config.ts';
import { asBase, authorizationIn, isBeneath } from './urls.ts';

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
  if (parsed && /^https?:$/.test(parsed.protocol) && !/\$[{(\w]/.test(parsed.host + unescape(parsed.pathname)))
    return http;
  throw new DevtoolsError('invalid_argument', unresolved(`the registry ${url.replace(/\/\/[^/]*@/, '//')}`));
}

function isPublicUrl(url: string, { publicUrls }: Source): boolean {
  const base = asBase(url).replace(/^http:/, 'https:');
  return publicUrls.some((known) => asBase(known) === base);
}

function configuredUrls(name: string, source: Source, config: RegistryConfig): string[] {
  const chosen = source.configuredUrls(name, config).filter((url) => url !== undefined);
  return (chosen.length > 0 ? chosen : source.publicUrls.slice(0, 1)).map((url) => toHttp(url, config));
}

/** The registries that may be asked about a dependency, in the order to ask them. */
export function locate(dependency: Dependency, source: Source, config: RegistryConfig): Address[] {
  const { name, registries = [], fallsBack } = dependency;
  const configured = configuredUrls(name, source, config);
  const usesPublic = configured.every((url) => isPublicUrl(url, source));
  const declared = registries.map((url) => toHttp(url, config));
  const urls = [
    // An operator's mirror stands in for the public registry that a manifest names.
    ...declared.flatMap((url) => (isPublicUrl(url, source) && !usesPublic ? configured : [url])),
    ...(declared.length === 0 || fallsBack ? configured : []),
  ];

  const addresses = [...new Set(urls)].flatMap((written): Address[] => {
    const url = asBase(written);
    const own = configured.find((candidate) => asBase(candidate) === url);
    const login = authorizationIn(own ?? written) ?? source.authorization?.(url, config);
    const authorization = login ?? config.authorizationFor(url);
    if (isPublicUrl(url, source)) {
      // Asking without the login first tells public packages from the private ones that live beside them.
      const secure = { url: url.replace(/^http:/, 'https:'), isTrusted: true };
      const anonymous = config.isPrivate(name) ? [] : [{ ...secure, isPublic: true }];
      return authorization ? [...anonymous, { ...secure, isPublic: false, authorization }] : anonymous;
    }
    const isOperators = source.isTrusted?.(url, config) ?? configured.some((base) => isBeneath(url, base));
    return [{ url, isTrusted: isOperators || config.entryFor(url) !== undefined, isPublic: false, authorization }];
  });

  if (addresses.length > 0) return addresses;
  if (urls.length === 0) throw new DevtoolsError('invalid_argument', `name its registry: ${source.nameExample}`);
  throw new DevtoolsError(
    'failed_precondition',
    'the name is private, and no private registry is set for this ecosystem',
  );
}
