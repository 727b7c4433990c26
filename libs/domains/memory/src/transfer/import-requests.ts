import type { Check } from '@devtools/contracts/common';
import type { ImportRequest, ImportResponse } from '@devtools/contracts/memory';
import type { CallContext } from '@devtools/platform/call';
import { transferAddressFor } from '../graph/address.ts';
import { cleanText } from '../graph/facts.ts';
import type { Graphs } from '../graph/graphs.ts';
import type { Plain } from '../graph/rows.ts';
import { Importer } from './import.ts';

/** Runs the import that the first request describes, unless it is one to be done once and has been. */
export async function importRequests(
  graphs: Graphs,
  requests: AsyncIterable<ImportRequest>,
  context: CallContext,
): Promise<Partial<Plain<ImportResponse>>> {
  const rest = requests[Symbol.asyncIterator]();
  const first = await rest.next();
  if (first.done) return {};
  const { namespace, owner, once, chunk } = first.value;

  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield chunk;
    for await (const request of { [Symbol.asyncIterator]: () => rest }) yield request.chunk;
  }

  const importer = new Importer(graphs, transferAddressFor(context.caller, namespace, owner), context);
  if (!once) return importer.run(chunks());

  const file = { owner: context.caller.id, source: cleanText(once) };
  if (await graphs.store.read((db) => db.importedFile.findFirst({ where: file }))) return {};
  const report = await importer.run(chunks());
  const data = { ...file, problems: report.problemCount };
  await graphs.store.write((db) => db.importedFile.createMany({ data, skipDuplicates: true }));
  return report;
}

/** The log that first reported a file's bad lines is easily missed, so `doctor` keeps mentioning them. */
export async function checkImportedFiles(graphs: Graphs, owner: string): Promise<Plain<Check>[]> {
  const files = await graphs.store.read((db) => db.importedFile.findMany({ where: { owner, problems: { gt: 0 } } }));
  return files.map(({ source, problems }) => ({
    name: 'old memory file',
    ok: true,
    remedy: `${source} was imported with ${problems} problem(s). \`mcp-devtools memory import\` lists them.`,
  }));
}
