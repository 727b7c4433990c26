import { FastMCP } from 'fastmcp';
import { answer, port, think } from './common.mjs';

const server = new FastMCP({ name: 'peer', version: '0.0.0' });
server.addTool({ ...think, execute: async (input) => answer(input) });
await server.start({ transportType: 'httpStream', httpStream: { host: '127.0.0.1', port, enableJsonResponse: true } });
console.log('Listening');
