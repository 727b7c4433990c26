export { decodeMessage, type Era, errorReply, MAX_MESSAGE_BYTES, TOO_LARGE } from './messages.ts';
export { serveConnection } from './connection.ts';
export { ServerFactory } from './server-factory.ts';
export { Offerings } from './offerings.ts';
export { RequestStateSigner } from './request-state.ts';
export { ResourceChanges } from './resource-changes.ts';
