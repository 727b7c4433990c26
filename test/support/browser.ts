import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const FLAGS = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
const WIDE = { width: 1280, height: 800 };
const NARROW = { width: 375, height: 740 };

export function launchBrowser() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM_PATH ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error('These tests need Chromium on the PATH, or its path in CHROMIUM_PATH.');
  return chromium.launch({ executablePath, args: FLAGS });
}

/** A tab for the current test, which fails if a script throws or anything breaks the Content-Security-Policy. */
export async function openTab(browser: Browser, url: string, options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ viewport: WIDE, reducedMotion: 'reduce', ...options });
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  await page.exposeFunction('reportViolation', (violation: string) => faults.push(violation));
  await page.addInitScript(
    `addEventListener('securitypolicyviolation', (event) => reportViolation(event.violatedDirective + ' ' + event.blockedURI))`,
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Runs axe in light and wide, then dark and narrow. With SCREENSHOT_DIR set, it saves all four combinations. */
export async function expectAccessible(page: Page, name: string) {
  await page.evaluate(AXE);
  for (const [colorScheme, viewport] of [
    ['light', WIDE],
    ['dark', NARROW],
  ] as const) {
    await show(page, colorScheme, viewport);
    const violations = await page.evaluate(
      `axe.run({ preload: false }).then(({ violations }) => violations.map(({ id, nodes }) => id + ': ' + nodes[0].html))`,
    );
    expect(violations, `${name}, ${colorScheme}`).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth'), `${name} overflows`).toBeLessThanOrEqual(
      viewport.width,
    );
  }
  const folder = process.env.SCREENSHOT_DIR;
  for (const colorScheme of folder ? (['light', 'dark'] as const) : []) {
    for (const viewport of [WIDE, NARROW]) {
      await show(page, colorScheme, viewport);
      await page.screenshot({ path: join(folder!, `${name}-${colorScheme}-${viewport.width}.png`), fullPage: true });
    }
  }
  await show(page, 'light', WIDE);
}

async function show(page: Page, colorScheme: 'light' | 'dark', viewport: typeof WIDE) {
  await page.emulateMedia({ colorScheme });
  await page.setViewportSize(viewport);
  // The graph is laid out again on the frames after a resize.
  await page.evaluate(
    'new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))',
  );
}

export async function chooseFile(page: Page, button: string, name: string, content: string | Buffer) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: button }).click();
  await (await chooser).setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
}

/** Drags a file from the disk, as a person does. */
export async function dropFile(page: Page, label: string, path: string) {
  const target = page.getByText(label, { exact: true });
  await target.waitFor();
  const { x, y } = (await target.boundingBox())!;
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x, y, data });
}
