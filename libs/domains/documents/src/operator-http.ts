import { readFileSync } from 'node:fs';
import { rootCertificates } from 'node:tls';
import type { Settings } from '@devtools/platform/config';
import { HttpClient } from '@devtools/platform/http';

/** Injects the `HttpClient` for docling-serve and the vision model. */
export const OPERATOR_HTTP = Symbol('operator http');

export function operatorHttp(settings: Settings): HttpClient {
  const { DOCLING_EXTRA_CA_CERTS: own } = settings;
  // Naming any authority replaces all the usual ones.
  const files = [own, process.env.NODE_EXTRA_CA_CERTS].flatMap((path) =>
    own && path ? readFileSync(path, 'utf8') : [],
  );
  return HttpClient.create({ ...settings, authorities: own ? [...rootCertificates, ...files] : undefined });
}
