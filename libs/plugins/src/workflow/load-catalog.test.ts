import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { BUILTIN_CATALOG, loadCatalog } from './load-catalog.ts';

const folder = mkdtempSync(join(tmpdir(), 'catalog-'));
afterAll(() => rmSync(folder, { recursive: true }));

function extendedWith(yaml: string) {
  writeFileSync(join(folder, 'ours.yaml'), yaml);
  return loadCatalog([BUILTIN_CATALOG, folder]);
}

test('a later file adds, overrides and removes, also with a BOM and CRLF', async () => {
  const { tools } = await extendedWith(
    '\uFEFFtools:\r\n  helm: false\r\n  npm:\r\n    keywords: acme\r\n    commands: { publish: acme-publish, audit: false }\r\n',
  );
  expect(tools.helm).toBeUndefined();
  expect(tools.npm!.keywords).toEqual(expect.arrayContaining(['node', 'acme']));
  expect(tools.npm!.commands).toMatchObject({ publish: { run: 'acme-publish' }, ci: { run: 'npm ci' } });
  expect(tools.npm!.commands.audit).toBeUndefined();
});

test.for([
  ['toolchains: { Containers: { tools: [podman] } }', 'toolchains.Containers: "podman" is not defined under tools'],
  ['tools: { x: { description: X, usage: x, commands: { a: x } } }', 'tools.x: none of the toolchains lists it'],
  ['tools: { git: { commands: { a: \'git "{b}"\' } } }', 'tools.git.commands.a.run: {b} must stand outside quotes'],
  ['tools: { git: { comands: {} } }', 'tools.git: Unrecognized key: "comands"'],
  ['tools:\n  a: [', 'Flow sequence'],
  ['- git', 'expected workflows, toolchains and tools'],
])('%s is refused, naming the file and the place', async ([yaml, problem]) => {
  await expect(extendedWith(yaml!)).rejects.toThrow(`ours.yaml: ${problem}`);
});
