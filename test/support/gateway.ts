import { join } from 'node:path';
import { type Platform, type PlatformOptions, ROOT, startPlatform } from '@devtools/testing';
import { onTestFinished } from 'vitest';

export { keyEntry, send, statelessCall, toolCall } from './requests.ts';

export const WITH_PROBE = ['--app', join(ROOT, 'test/fixtures/probe-plugin.ts')];
export const WITH_CONFORMANCE = ['--app', join(ROOT, 'test/fixtures/conformance-plugin.ts')];

/** A gateway with the probe plugin, for the current test alone. */
export async function gatewayForTest({ args = [], ...options }: Partial<PlatformOptions> = {}) {
  const platform = await startPlatform({ shape: 'http', args: [...WITH_PROBE, ...args], ...options });
  onTestFinished(() => platform.stop());
  return platform;
}

export function logsOf(platform: Platform, message: string) {
  const lines = platform.stderr.split('\n').filter((line) => line.includes(`"msg":"${message}"`));
  return lines.map((line) => JSON.parse(line));
}
