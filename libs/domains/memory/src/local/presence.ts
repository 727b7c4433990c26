/**
 * A gateway stays connected to the owner's presence socket for as long as it may need memory. The kernel closes the
 * connection when either side dies, so each knows of the other without a heartbeat. Releases of any age must
 * understand each other here: add to these messages, and never change them.
 */

/** The one line of JSON that the owner sends, once it is ready. */
export interface Greeting {
  pid: number;
  version: string;
  folder: string;
}

/** What a gateway of a newer version sends, to have the owner finish its calls and leave. */
export const RETIRE = 'retire\n';

/** What a new owner tells the gateway that started it. */
export type StartReport = { outcome: 'ready' | 'locked' } | { outcome: 'failed'; reason: string };

/** Whether the first version comes before the second. A pre-release comes before its release. */
export function isOlder(version: string, other: string): boolean {
  const [[release = '', tag], [otherRelease = '', otherTag]] = [version.split(/-(.*)/), other.split(/-(.*)/)];
  const order = release.localeCompare(otherRelease, 'en', { numeric: true });
  if (order !== 0 || tag === undefined) return order < 0;
  return otherTag === undefined || tag.localeCompare(otherTag, 'en', { numeric: true }) < 0;
}
