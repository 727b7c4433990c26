import { createHmac, randomBytes } from 'node:crypto';
import { type Caller, secretsMatch } from '../call/index.ts';
import type { Settings } from '../config/index.ts';
import { DevtoolsError } from '../errors/index.ts';

/** Leave to store one file, in one caller's name, for a while. */
export interface UploadTicket {
  id: string;
  fileName: string;
  caller: Caller;
  expiresAt: number;
}

type Signer = Pick<Settings, 'DEVTOOLS_INTERNAL_TOKEN'>;
/** A list and not an object, since a model has to copy the address. */
type Packed = [id: string, fileName: string, expiresAt: number, callerId: string, groups: string[]];

/** Replicas share the internal token. A gateway without one is alone, and its tickets end with it. */
const OWN_KEY = randomBytes(32);

export function signTicket({ id, fileName, expiresAt, caller }: UploadTicket, settings: Signer): string {
  const packed: Packed = [id, fileName, expiresAt, caller.id, [...caller.groups]];
  const payload = Buffer.from(JSON.stringify(packed)).toString('base64url');
  return `${payload}.${signatureOf(payload, settings)}`;
}

export function openTicket(signed: string, settings: Signer): UploadTicket {
  const [payload = '', signature = ''] = signed.split('.');
  if (!secretsMatch(signature, signatureOf(payload, settings))) {
    throw new DevtoolsError('permission_denied', 'This upload address is not valid. Call create_upload for a new one.');
  }
  const [id, fileName, expiresAt, callerId, groups]: Packed = JSON.parse(Buffer.from(payload, 'base64url').toString());
  if (expiresAt < Date.now()) {
    throw new DevtoolsError('permission_denied', 'This upload address has expired. Call create_upload for a new one.');
  }
  return { id, fileName, expiresAt, caller: { id: callerId, name: callerId, groups, admin: false } };
}

function signatureOf(payload: string, { DEVTOOLS_INTERNAL_TOKEN: token }: Signer): string {
  return createHmac('sha256', token ?? OWN_KEY)
    .update(`upload ${payload}`)
    .digest()
    .toString('base64url', 0, 18);
}
