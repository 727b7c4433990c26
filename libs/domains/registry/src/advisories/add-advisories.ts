import { DevtoolsError } from '@devtools/platform/errors';
import type { Finding } from '../lookup/look-up.ts';
import type { RegistryConfig } from '../upstream/config.ts';
import type { Upstreams } from '../upstream/upstreams.ts';
import { isBeneath } from '../upstream/urls.ts';
import { findAdvisories, type Subject } from './osv.ts';

export const PUBLIC_OSV = 'https://api.osv.dev/';

/** A name goes to the public OSV only if it is known to be public already. */
export function maySendToOsv({ name, address }: Pick<Subject, 'name' | 'address'>, config: RegistryConfig): boolean {
  const { OSV_URL } = config.settings;
  if (OSV_URL && !isBeneath(OSV_URL, PUBLIC_OSV)) return true;
  if (config.isPrivate(name)) return false;
  return OSV_URL !== undefined || address.isPublic || config.entryFor(address.url)?.mirror === true;
}

/** Fills in each report's advisories, or why they were not checked. */
export async function addAdvisories(findings: Finding[], upstreams: Upstreams, signal: AbortSignal): Promise<void> {
  const { OSV_URL = PUBLIC_OSV } = upstreams.config.settings;
  if (OSV_URL === 'off') return;

  const asked: Required<Finding>[] = [];
  for (const { report, subject } of findings) {
    if (!subject?.ecosystem.osv) continue;
    if (!subject.version) report.advisoriesUnchecked = 'version unknown';
    else if (maySendToOsv(subject, upstreams.config)) asked.push({ report, subject });
    else report.advisoriesUnchecked = 'private registry';
  }
  if (asked.length === 0) return;

  const osv = upstreams.openConfigured('osv', OSV_URL, signal);
  try {
    const advisories = await findAdvisories(
      osv,
      asked.map(({ subject }) => subject),
    );
    for (const [index, { report }] of asked.entries()) {
      report.advisories = advisories[index] ?? [];
      if (osv.servedStale) report.notes.push('stale: OSV is not answering, so advisories are from an earlier look-up');
    }
  } catch (error) {
    if (!(error instanceof DevtoolsError)) throw error;
    for (const { report } of asked) report.advisoriesUnchecked = 'OSV is unavailable';
  }
}
