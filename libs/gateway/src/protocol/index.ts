export { decodeMessage, errorReply, MAX_MESSAGE_BYTES, TOO_LARGE } from './messages.ts';
export { serveConnection, type Connection, type Wire } from './connection.ts';
export { ServerFactory } from './server-factory.ts';
