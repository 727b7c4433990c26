export { AccessRules } from './access-rules.ts';
export { Authenticator } from './authenticator.ts';
export { createApiKey } from './api-keys.ts';
export { namePattern } from './name-pattern.ts';
export { parsePattern, Policy, type Subject } from './policy.ts';
export { advertisedScopes, InsufficientScopeError } from './scopes.ts';
