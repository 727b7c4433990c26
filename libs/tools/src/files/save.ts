import { randomUUID } from 'node:crypto';
import { lstat, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { digestOf } from '@devtools/platform/call';
import { codeOf, DevtoolsError } from '@devtools/platform/errors';

export interface Saving {
  /** The name that is wanted, and tried first. */
  path: string;
  /** Tells other names apart, such as `pdf` or `pages-1-3`. */
  qualifier: string;
  /** The source and its page range. Only an unedited result of the same origin is ever replaced. */
  origin: string;
  /** A path that must stay as it is even if it holds the same text: the source itself. */
  keep?: string;
  markdown: string;
  images: Map<string, Buffer>;
}

/** What was last written to a path: a digest for each file, by its path. */
interface Receipt {
  origin: string;
  files: Record<string, string>;
}

const MOST_NAMES = 100;

/** Writes Markdown and its images without ever replacing what is not its own. Receipts are kept apart from the results. */
export class Saver {
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly receipts: string) {}

  /** Returns the path that it used. One save runs at a time, since two may want one name. */
  save(saving: Saving): Promise<string> {
    const saved = this.last.then(() => this.underFirstFreeName(saving));
    this.last = saved.catch(() => {});
    return saved;
  }

  private async underFirstFreeName(saving: Saving): Promise<string> {
    const extension = extname(saving.path);
    const stem = `${saving.path.slice(0, -extension.length)}.${saving.qualifier}`;
    await mkdir(dirname(saving.path), { recursive: true });
    for (let count = 0; count < MOST_NAMES; count++) {
      const path = count === 0 ? saving.path : `${stem}${count > 1 ? `-${count}` : ''}${extension}`;
      if (path !== saving.keep && (await this.tryName(path, saving))) return path;
    }
    throw new DevtoolsError(
      'failed_precondition',
      `${saving.path} and ${MOST_NAMES} names like it are taken. Pass another save_to.`,
    );
  }

  private async tryName(path: string, { origin, markdown, images }: Saving): Promise<boolean> {
    const folder = `${basename(path, extname(path))}_images`;
    const link = encodeURIComponent(folder).replaceAll('(', '%28').replaceAll(')', '%29');
    const linked = markdown.replace(/\]\((image-\d+\.\w+)\)/g, (whole, name: string) =>
      images.has(name) ? `](${link}/${name})` : whole,
    );
    const files = new Map<string, Buffer>([[path, Buffer.from(linked)]]);
    for (const [name, data] of images) files.set(join(dirname(path), folder, basename(name)), data);
    const wanted = Object.fromEntries(Array.from(files, ([file, data]) => [file, digestOf(data)]));

    const receipt = await this.receiptFor(path);
    const present = new Map<string, string | undefined>();
    for (const file of files.keys()) present.set(file, await digestAt(file));
    if (present.get(path) && receipt && receipt.origin !== origin) return false;
    const own = receipt?.origin === origin ? receipt.files : {};
    if ([...present].some(([file, digest]) => digest && digest !== wanted[file] && digest !== own[file])) return false;
    if (images.size > 0 && !(await isOwnFolder(join(dirname(path), folder)))) return false;

    for (const [file, data] of files) {
      if (present.get(file) === wanted[file]) continue;
      if (present.get(file)) await replace(file, data);
      else if (!(await create(file, data))) return false;
    }
    for (const [file, digest] of Object.entries(own))
      if (!files.has(file) && (await digestAt(file)) === digest) await rm(file);
    // A file that was there already with this very text is not thereby ours.
    if (!present.get(path) || own[path]) await this.keepReceipt(path, { origin, files: wanted });
    return true;
  }

  private async receiptFor(path: string): Promise<Receipt | undefined> {
    return readFile(join(this.receipts, digestOf(path)), 'utf8')
      .then((text): Receipt => JSON.parse(text))
      .catch(() => undefined);
  }

  /** Without its receipt a result passes for the user's own file, which is the safe mistake. */
  private async keepReceipt(path: string, receipt: Receipt): Promise<void> {
    await mkdir(this.receipts, { recursive: true, mode: 0o700 })
      .then(() => writeFile(join(this.receipts, digestOf(path)), JSON.stringify(receipt)))
      .catch(() => {});
  }
}

/** Undefined if nothing is there. A link or a folder matches no digest, so it is never written through. */
async function digestAt(path: string): Promise<string | undefined> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats) return undefined;
  return stats.isFile() ? readFile(path).then(digestOf, () => 'unreadable') : 'not a file';
}

async function isOwnFolder(path: string): Promise<boolean> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats) await mkdir(path, { recursive: true });
  return stats?.isDirectory() ?? true;
}

/** False if another process got there first. */
async function create(path: string, data: Buffer): Promise<boolean> {
  try {
    await writeFile(path, data, { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}

async function replace(path: string, data: Buffer): Promise<void> {
  const temporary = join(dirname(path), `.${randomUUID()}.part`);
  await writeFile(temporary, data, { flag: 'wx' });
  await rename(temporary, path);
}
