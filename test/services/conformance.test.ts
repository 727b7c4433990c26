import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Platform, RunningProcess, startPlatform } from '@devtools/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { WITH_CONFORMANCE } from '../support/gateway.ts';
import { peersFolder } from '../support/peers.ts';

/** The official tools need Node 22 or later; the gateway under test runs on this Node. */
const NEWER_NODE = process.env.NEWER_NODE ?? process.execPath;
/** In the handshake era a server can ask the client something only within a session, and the gateway keeps none. */
const NEED_SESSIONS = [
  'tools-call-sampling',
  'tools-call-elicitation',
  'elicitation-sep1034-defaults',
  'elicitation-sep1330-enums',
];

let platform: Platform;
let peers: string;
beforeAll(async () => {
  if (!process.env.NEWER_NODE && Number.parseInt(process.versions.node) < 22)
    throw new Error('Set NEWER_NODE to the path of Node 22 or later.');
  peers = join(peersFolder(), 'node_modules');
  platform = await startPlatform({ shape: 'http', args: WITH_CONFORMANCE });
}, 300_000);
afterAll(() => platform.stop());

async function runTool(name: string, args: string[]) {
  const tool = new RunningProcess(NEWER_NODE, [join(peers, '.bin', name), ...args], {
    cwd: platform.home,
    env: platform.env,
  });
  return { code: await tool.exited, stdout: tool.stdout, stderr: tool.stderr };
}

test.each([
  ['2026-07-28', 37, []],
  ['2025-11-25', 30, NEED_SESSIONS],
])(
  'the conformance suite for %s',
  async (revision, total, expectedToFail) => {
    const required: string[] = parse(
      readFileSync(join(peers, `@modelcontextprotocol/conformance/requirements/${revision}.yaml`), 'utf8'),
    ).server;
    const { stdout } = await runTool('conformance', [
      'server',
      '--url',
      `${platform.url}/mcp`,
      '--requirements',
      revision,
    ]);

    const failed = required.filter(
      (scenario) => !new RegExp(`^✓ ${scenario}: \\d+ passed, 0 failed`, 'm').test(stdout),
    );
    expect(required).toHaveLength(total);
    expect(failed.toSorted()).toEqual(expectedToFail.toSorted());
  },
  180_000,
);

test.each(['modern', 'legacy'])("the Inspector's CLI lists and calls with --strict (%s)", async (era) => {
  const target = [
    '--cli',
    `${platform.url}/mcp?toolsets=all`,
    '--transport',
    'http',
    '--protocol-era',
    era,
    '--strict',
  ];
  const listing = await runTool('mcp-inspector', [...target, '--method', 'tools/list']);
  expect(listing).toMatchObject({ code: 0, stdout: expect.stringContaining('search_packages') });

  const call = await runTool('mcp-inspector', [
    ...target.slice(0, -1),
    '--method',
    'tools/call',
    '--tool-name',
    'think',
    '--tool-arg',
    'thought=inspected',
  ]);
  expect(call).toMatchObject({ code: 0, stdout: expect.stringContaining('inspected') });
});
