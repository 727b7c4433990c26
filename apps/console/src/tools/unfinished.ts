import type { CallToolResult } from '@modelcontextprotocol/client';

const CONVERTS_DOCUMENTS = /^(process_document|parse_\w+|fetch_url|url)$/;

/** Whether a conversion outlasted its call. The same call again joins it. */
export function isUnfinished(tool: string, content: CallToolResult['content']): boolean {
  const [block, another] = content;
  return (
    CONVERTS_DOCUMENTS.test(tool) && !another && block?.type === 'text' && block.text.startsWith('{"status":"running"')
  );
}
