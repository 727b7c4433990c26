import { counter } from '@devtools/platform/telemetry';

const recordRefusal = counter('devtools.refusals', 'Requests turned away before any work, by reason.');

export function countRefusal(
  reason: 'unauthenticated' | 'forbidden' | 'bad_origin' | 'rate_limited' | 'overloaded' | 'too_large',
): void {
  recordRefusal(1, { reason });
}
