import { randomBytes } from 'node:crypto';
import { digestOf } from '@devtools/platform/call';

export function createApiKey(): { key: string; sha256: string } {
  const key = `mdt_${randomBytes(32).toString('base64url')}`;
  return { key, sha256: digestOf(key) };
}
