import { join } from 'node:path';
import { type Platform, ROOT, startPlatform, type TestClient } from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';

const config = {
  enabled_tools: { workflow: true },
  tool_config: { workflow: { catalogs: [join(ROOT, 'examples/workflows')] } },
};

describe.each(inject('shapes'))('guided workflows (%s)', (shape) => {
  let platform: Platform;
  let client: TestClient;
  beforeAll(async () => {
    platform = await startPlatform({ shape, config });
    client = await platform.connect();
  });
  afterAll(() => platform.stop());

  async function begin(question: string) {
    const { session_id } = await client.json('initiate_session', { question });
    return (tool: string, input = {}) => client.json(tool, { session_id, ...input });
  }

  test('lead from a question to an approved in-house command', async () => {
    const question = 'I need to create a new MATLAB sandbox from a snapshot';
    const step = await begin(question);

    const { workflow, alternatives, session_id } = await step('get_workflow');
    expect([session_id, workflow, alternatives.length]).toEqual(['session_1', 'Development Environment Setup', 3]);
    const { toolchain } = await step('get_toolchain', { selected_workflow: workflow });
    expect(toolchain).toBe('Environment Setup Tools');
    expect(await step('get_tool', { selected_toolchain: toolchain })).toMatchObject({
      tool: 'mw_create_sandbox',
      usage: expect.any(String),
      alternatives: ['mw_list_snapshots'],
    });
    expect(await step('generate_command', { selected_tool: 'mw_create_sandbox' })).toMatchObject({
      missing: ['snapshot_name'],
      justification: expect.stringContaining('from a snapshot'),
      next: expect.stringContaining('the snapshot to start from'),
    });

    const command = "mw_create_sandbox --snapshot 'last good'";
    expect(await step('confirm_command', { user_response: 'use snapshot "last good"' })).toMatchObject({
      status: 'adjust',
      command,
    });
    expect(await step('confirm_command', { user_response: 'yes' })).toMatchObject({ status: 'approved', command });
    const status = await step('get_session_status');
    expect(status).toMatchObject({ question, workflow, toolchain, command, step: 4, status: 'approved' });
    expect(status.history).toHaveLength(6);
  });

  test('offer the runner-up after a step back, and follow a choice of their own', async () => {
    const step = await begin('Roll back the checkout deployment');
    expect(await step('generate_command')).toMatchObject({ command: 'kubectl rollout undo deployment/checkout' });
    expect(await step('confirm_command', { user_response: 'wrong tool' })).not.toHaveProperty('tool');
    await expect(step('confirm_command', { user_response: 'yes' })).rejects.toThrow('no command to confirm');
    expect(await step('get_tool')).toMatchObject({ tool: 'helm' });
    expect(await step('get_tool', { selected_toolchain: 'version control' })).toMatchObject({
      workflow: 'General Development',
    });
    await expect(step('generate_command', { selected_tool: 'svn' })).rejects.toThrow(
      'There is no tool "svn". Choose from',
    );
  });

  test('say so when nothing matches, or the session is unknown', async () => {
    const reply = await (await begin('Bake sourdough bread'))('get_workflow');
    expect(reply).toEqual({
      session_id: expect.any(String),
      alternatives: expect.any(Array),
      next: expect.stringContaining('Nothing'),
    });
    expect(await client.failure('get_workflow', { session_id: 'session_999' })).toContain('call initiate_session');
  });

  test('give sessions that start at once an id each', async () => {
    const started = await Promise.all(
      Array.from({ length: 10 }, () => client.json('initiate_session', { question: 'x' })),
    );
    expect(new Set(started.map(({ session_id }) => session_id)).size).toBe(10);
  });
});
