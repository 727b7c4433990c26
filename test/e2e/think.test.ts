import { type Platform, startPlatform } from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';

describe.each(inject('shapes'))('think (%s)', (shape) => {
  let platform: Platform;
  beforeAll(async () => {
    platform = await startPlatform({ shape });
  });
  afterAll(() => platform.stop());

  test.each(['1.x', '2.x', '2.x-handshake'] as const)('answers the %s client', async (kind) => {
    const client = await platform.connect({ kind });

    expect((await client.tools()).map(({ name }) => name)).toContain('think');
    expect(client.sdk.getInstructions()).toContain('- think: ');
    expect(await client.call('think', { thought: 'naïve 思考 🙂' })).toMatchObject({
      isError: false,
      text: 'naïve 思考 🙂',
    });
    expect(await client.failure('think', {})).toBe('Invalid arguments. thought: expected string, but it is missing.');
    await expect(client.call('thunk')).rejects.toThrow('Unknown tool: thunk');
  });
});
