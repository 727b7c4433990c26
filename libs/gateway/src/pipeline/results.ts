import {
  compactJson,
  type ContentBlock,
  fitRecords,
  MAX_RESULT_CHARACTERS,
  type ToolOutput,
} from '@devtools/plugin-sdk';
import type { CallToolResult } from '@modelcontextprotocol/server';

/** The field that each kind of block must have. */
const BLOCK_FIELDS = new Map([
  ['text', 'text'],
  ['image', 'data'],
  ['audio', 'data'],
  ['resource', 'resource'],
  ['resource_link', 'uri'],
]);
const ROOM_FOR_NOTICE = 200;

/** Content blocks pass as they are, since the tool has sized them; text and records are held to the limit. */
export function toResult(output: ToolOutput | undefined): CallToolResult {
  if (isContent(output)) return { content: output };
  const text = typeof output === 'string' ? output : compactJson(output ?? {});
  if (text.length <= MAX_RESULT_CHARACTERS) return { content: [{ type: 'text', text }] };

  const room = MAX_RESULT_CHARACTERS - ROOM_FOR_NOTICE;
  const [kept, leftOut] = Array.isArray(output) ? fitItems(output, room) : fitText(text, room);
  const notice = `The result was too long: ${leftOut} were left out. Ask for less at a time.`;
  return { content: [kept, notice].map((part) => ({ type: 'text', text: part })) };
}

function fitItems(items: unknown[], room: number): [string, string] {
  const kept = fitRecords(items, (leading) => leading, room);
  return [compactJson(kept), `the last ${items.length - kept.length} of ${items.length} items`];
}

function fitText(text: string, room: number): [string, string] {
  const kept = text.slice(0, room).replace(/[\uD800-\uDBFF]$/, '');
  return [kept, `the last ${text.length - kept.length} characters`];
}

function isContent(output: unknown): output is ContentBlock[] {
  return Array.isArray(output) && output.length > 0 && output.every(isBlock);
}

function isBlock(item: { type?: string } | null): boolean {
  const field = BLOCK_FIELDS.get(item?.type ?? '');
  return item !== null && field !== undefined && field in item;
}
