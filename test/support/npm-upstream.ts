import { startUpstream } from '@devtools/testing';
import { onTestFinished } from 'vitest';
import { packument } from './registry-documents.ts';

export const PACKAGE_DOCUMENT = packument(['1.0.0', '2.0.0']);

/** A registry in which every package is at 2.0.0, for tests that watch or disturb the requests themselves. */
export async function npmUpstreamForTest() {
  const upstream = await startUpstream(() => ({ json: PACKAGE_DOCUMENT }));
  onTestFinished(() => upstream.stop());
  return upstream;
}

export function lookUp(name: string) {
  return ['search_packages', { ecosystem: 'npm', query: name }] as const;
}
