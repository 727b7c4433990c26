import { setMaxListeners } from 'node:events';
import type { PackageReport } from '@devtools/contracts/registry';
import { type CallContext, startDeadline } from '@devtools/platform/call';
import pLimit from 'p-limit';
import { addAdvisories } from '../advisories/add-advisories.ts';
import type { Upstreams } from '../upstream/upstreams.ts';
import { lookUp, type Question } from './look-up.ts';

const CONCURRENT_LOOK_UPS = 100;
/** Each step stops short of the call's deadline, so that a slow registry costs only its own packages. */
const SHARE_OF_TIME_LEFT = 0.8;
const LONGEST_LOOK_UP_MS = 600_000;
/** The versions are ready by then, and should not wait long on an OSV that hangs. */
const OSV_PATIENCE_MS = 10_000;

async function within<T>(
  longestMs: number,
  context: CallContext,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const ms = Math.min(longestMs, (context.deadline - Date.now()) * SHARE_OF_TIME_LEFT);
  const { signal, release } = startDeadline(ms, 'The look-up', context.signal);
  setMaxListeners(0, signal);
  try {
    return await work(signal);
  } finally {
    release();
  }
}

/** One report for each question, in their order. */
export async function reportOn(
  questions: Question[],
  upstreams: Upstreams,
  context: CallContext,
): Promise<PackageReport[]> {
  const findings = await within(LONGEST_LOOK_UP_MS, context, (signal) =>
    pLimit(CONCURRENT_LOOK_UPS).map(questions, (question) => lookUp(question, { upstreams, signal })),
  );
  await within(OSV_PATIENCE_MS, context, (signal) => addAdvisories(findings, upstreams, signal));
  return findings.map(({ report }) => report);
}

/** Vulnerable, deprecated, behind by a major, a minor or a patch, unresolved, and last of all current. */
function urgency({ advisories, deprecated, updateType, skipReason }: PackageReport): number {
  const ranks = [
    advisories.length > 0,
    deprecated,
    updateType === 'major',
    updateType === 'minor',
    updateType,
    skipReason,
    true,
  ];
  return ranks.findIndex(Boolean);
}

export function mostUrgentFirst(reports: PackageReport[]): PackageReport[] {
  return reports.toSorted((a, b) => urgency(a) - urgency(b));
}
