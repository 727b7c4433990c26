import type { Caller } from '@devtools/platform/call';
import { DevtoolsError } from '@devtools/platform/errors';
import { cleanText } from './facts.ts';

const MAX_NAME_LENGTH = 100;
const DEFAULT_NAME = 'default';

/** The key of a namespace. A type, not an interface, so that Prisma takes it as a filter. */
export type Address = { owner: string; name: string };

/** The namespace that a caller means by `NAME` or `@GROUP/NAME`, if it is theirs to use. */
export function addressFor(caller: Caller, namespace: string): Address {
  const address = parse(caller.id, namespace);
  if (ownersFor(caller).includes(address.owner)) return address;
  throw new DevtoolsError(
    'permission_denied',
    `The namespace "${namespace}" belongs to a group that you are not in. list_namespaces shows those you can use.`,
  );
}

/** For import, export and purge, where an admin may act for any group and, by naming an owner, for anyone. */
export function transferAddressFor(caller: Caller, namespace: string, owner: string): Address {
  const ownerId = actingFor(caller, owner);
  const address = caller.admin ? parse(ownerId, namespace) : addressFor(caller, namespace);
  if (!owner || address.owner === owner) return address;
  throw new DevtoolsError('invalid_argument', `The namespace "${namespace}" belongs to its group, not to ${owner}.`);
}

/** Whose namespaces a listing shows. */
export function ownersFor(caller: Caller, owner = ''): string[] {
  if (owner) return [actingFor(caller, owner)];
  return [caller.id, ...caller.groups.map((group) => `@${group}`)];
}

export function displayName({ owner, name }: Address): string {
  return owner.startsWith('@') ? `${owner}/${name}` : name;
}

function actingFor(caller: Caller, owner: string): string {
  if (!owner || owner === caller.id || caller.admin) return cleanText(owner) || caller.id;
  throw new DevtoolsError('permission_denied', "Only an admin may act on someone else's memory.");
}

function parse(ownerId: string, namespace: string): Address {
  // A group's own name may hold slashes, as Keycloak's do.
  const [, group, name = ''] = /^(?:(@.+)\/)?(.*)$/s.exec(namespace.trim() || DEFAULT_NAME) ?? [];
  if (name.length > MAX_NAME_LENGTH || !/^(?!@|\.+$)[^/\\\p{Cc}\p{Cs}]+$/u.test(name) || /\p{Cc}/u.test(group ?? '')) {
    throw new DevtoolsError(
      'invalid_argument',
      `A namespace is NAME or @GROUP/NAME, where NAME has up to ${MAX_NAME_LENGTH} characters and no slash.`,
    );
  }
  return { owner: group ?? ownerId, name: name.normalize() };
}
