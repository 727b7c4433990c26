import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@devtools/testing';
import { afterAll, expect, test } from 'vitest';
import { allowedPath, readSmallFile } from './paths.ts';

const home = temporaryFolder();
const root = join(home, 'shared');
for (const folder of [root, `${root}-private`]) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'a.txt'), folder);
}
symlinkSync(`${root}-private`, join(root, 'out'));
symlinkSync(join(root, 'a.txt'), join(root, 'alias.txt'));
afterAll(() => rmSync(home, { recursive: true }));

function access(settings = {}, local = false) {
  return { settings: { DOCUMENT_ROOTS: [root], ...settings }, local, instead: 'Upload it' };
}

test.each(['a.txt', `${root}/a.txt`, `${root}/alias.txt`, `file://${root}/a.txt`])(
  'reads beneath a root',
  async (path) => {
    expect((await readSmallFile(path, access(), 1000)).bytes.toString()).toBe(root);
  },
);

test.each(['../shared-private/a.txt', `${root}-private/a.txt`, 'out/a.txt', 'out/missing/new.md'])(
  'refuses %s to a network caller, whether or not it exists',
  async (path) => {
    await expect(allowedPath(path, access())).rejects.toThrow(/outside DOCUMENT_ROOTS\. Upload it, or/);
  },
);

test('lets the local user name any path, and a network caller none by default', async () => {
  expect(await allowedPath(`${root}/out/a.txt`, access({ DOCUMENT_ROOTS: [] }, true))).toBe(`${root}-private/a.txt`);
  await expect(allowedPath(`${root}/a.txt`, access({ DOCUMENT_ROOTS: [] }))).rejects.toThrow('opens no paths');
});

test("rewrites the host's paths to their mount, and no further", async () => {
  const mount = access({ DOCUMENT_ROOTS: [], HOST_MOUNT_SOURCE: 'C:\\Users\\me\\', HOST_MOUNT_TARGET: root });

  expect(await allowedPath('C:\\Users\\me\\a.txt', mount)).toBe(join(root, 'a.txt'));
  await expect(allowedPath('C:\\Users\\me\\..\\shared-private\\a.txt', mount)).rejects.toThrow('outside');
});

test('names what is wrong with a file', async () => {
  await expect(readSmallFile('b.txt', access(), 1000)).rejects.toThrow('Cannot read b.txt: there is no such file.');
  await expect(readSmallFile(root, access(), 1000)).rejects.toThrow('it is a folder');
  await expect(readSmallFile('a.txt', access(), 1)).rejects.toThrow('past the limit');
});
