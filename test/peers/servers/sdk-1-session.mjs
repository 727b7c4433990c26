import { randomUUID } from 'node:crypto';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import express from 'express';
import { answer, port, think } from './common.mjs';

const server = new McpServer({ name: 'peer', version: '0' });
server.registerTool(think.name, { description: think.description, inputSchema: think.parameters }, answer);
const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID, enableJsonResponse: true });
await server.connect(transport);

express()
  .post('/mcp', express.json(), (request, response) => transport.handleRequest(request, response, request.body))
  .listen(port, '127.0.0.1', () => console.log('Listening'));
