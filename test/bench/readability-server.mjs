// The peer of the fetch benchmark: the thinnest MCP server that can be put around Readability.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
import { readabilityMarkdown } from './readability.mjs';

const server = new McpServer({ name: 'readability', version: '0' });
server.registerTool('fetch_url', { inputSchema: { url: z.string() } }, async ({ url }) => {
  const markdown = readabilityMarkdown(await (await fetch(url)).text());
  return { content: [{ type: 'text', text: markdown.slice(0, 15_000) }] };
});
await server.connect(new StdioServerTransport());
