import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { TestClient } from '@devtools/testing';

export function writeIn(folder: string, name: string, content: string | Uint8Array) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** The text and the facts of a call that must answer with long text. */
export async function longText(
  client: TestClient,
  tool: string,
  input: Record<string, unknown>,
  options?: Parameters<TestClient['call']>[2],
) {
  const { isError, text, texts, content } = await client.call(tool, input, options);
  if (isError || !texts[1]) throw new Error(`${tool} gave no long text: ${text}`);
  return { text, blocks: content, ...JSON.parse(texts[1]) };
}

export function inline(client: TestClient, source: string, input = {}) {
  return longText(client, 'process_document', { source, inline: true, ...input });
}

export async function upload(client: TestClient, name: string, body: string | Uint8Array): Promise<string> {
  const { source, url } = await client.json('create_upload', { file_name: name });
  const response = await fetch(url, { method: 'PUT', body });
  if (response.status !== 201) throw new Error(`The upload got ${response.status}: ${await response.text()}`);
  return source;
}
