import { hash, timingSafeEqual } from 'node:crypto';

/** SHA-256, in hex. */
export function digestOf(content: string | Uint8Array): string {
  return hash('sha256', content);
}

/** Compares in constant time, whatever the lengths. */
export function secretsMatch(given: string, expected: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'));
}
