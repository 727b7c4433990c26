import type { Command } from 'commander';
import { commandSettings, type Endpoint } from './endpoint.ts';
import { startLocalEndpoint } from './local-endpoint.ts';

export { addUrlFlag, commandSettings, type Endpoint } from './endpoint.ts';

export async function withEndpoint(command: Command, work: (endpoint: Endpoint) => Promise<void>): Promise<void> {
  const settings = await commandSettings(command);
  const { url, toolsets } = command.optsWithGlobals<{ url?: string; toolsets?: string }>();
  const endpoint = url
    ? (await import('./remote-endpoint.ts')).remoteEndpoint(url, settings, toolsets)
    : await startLocalEndpoint(settings);
  try {
    await work(endpoint);
  } finally {
    await endpoint.close();
  }
}
