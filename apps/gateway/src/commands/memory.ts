import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import type { ImportReport, MemoryTarget, NamespaceFacts } from '@devtools/gateway/memory';
import { DevtoolsError } from '@devtools/platform/errors';
import type { Command } from 'commander';
import { addUrlFlag, commandSettings } from '../endpoint/index.ts';
import type { MemoryEndpoint } from '../endpoint/memory-endpoint.ts';

interface Flags {
  url?: string;
  namespace?: string;
  owner?: string;
  authors?: boolean;
  all?: boolean;
}

type Work = (memory: MemoryEndpoint, target: MemoryTarget, flags: Flags) => Promise<void>;

export function addMemoryCommand(program: Command): void {
  const parent = program.command('memory').description('Import, export, list or purge namespaces of memory');

  function add(usage: string, description: string, work: Work): Command {
    const command = addUrlFlag(parent.command(usage))
      .description(description)
      .option('--owner <id>', "someone else's memory, by caller id or as @GROUP; for admins");
    if (usage !== 'list') command.option('--namespace <name>', 'NAME or @GROUP/NAME (default MEMORY_NAMESPACE)');
    return command.action(() => withMemory(command, work));
  }

  const importing: Command = add(
    'import <file>',
    'Merge a JSON Lines file into a namespace; - reads stdin',
    async (memory, target) => printImport(await memory.import(target, await openInput(importing.args[0] ?? ''))),
  );
  add('export', 'Write a namespace to stdout as JSON Lines', (memory, target, { authors }) =>
    memory.export({ ...target, authors }, process.stdout),
  ).option('--authors', 'include who wrote each fact and when');
  add('list', 'List namespaces', async (memory, { owner }) => {
    for (const namespace of await memory.list(owner)) console.log(`${namespace.name}\t${countsOf(namespace)}`);
  });
  add('purge', 'Erase a namespace and its history at once; this cannot be undone', purge).option(
    '--all',
    'every namespace of --owner',
  );
}

async function withMemory(command: Command, work: Work): Promise<void> {
  const flags = command.optsWithGlobals<Flags>();
  // An unset shell variable must not turn a purge of someone else's memory into one of the admin's own.
  if ([flags.owner, flags.namespace].some((value) => value?.trim() === '')) {
    throw new DevtoolsError('invalid_argument', '--owner and --namespace cannot be empty');
  }
  const settings = await commandSettings(command);
  const { localMemory, remoteMemory } = await import('../endpoint/memory-endpoint.ts');
  const memory = flags.url ? remoteMemory(flags.url, settings) : await localMemory(settings);
  try {
    await work(memory, { namespace: flags.namespace ?? settings.MEMORY_NAMESPACE, owner: flags.owner }, flags);
  } finally {
    await memory.close();
  }
}

async function openInput(path: string): Promise<Readable> {
  if (path === '-') return process.stdin;
  const file = await open(path);
  if (!(await file.stat()).isDirectory()) return file.createReadStream();
  await file.close();
  throw new DevtoolsError('invalid_argument', `${path} is a folder; name a JSON Lines file`);
}

/** Bad lines fail the command only when nothing came of the file. */
function printImport(report: ImportReport): void {
  const { entities, observations, relations, problems, problemCount } = report;
  console.log(`Imported ${countsOf(report)}.`);
  for (const { item, reason } of problems) console.error(`${item}: ${reason}`);
  if (problemCount > problems.length) console.error(`and ${problemCount - problems.length} more problems`);
  if (problemCount > 0 && entities + observations + relations === 0) process.exitCode = 1;
}

async function purge(memory: MemoryEndpoint, { namespace, owner }: MemoryTarget, flags: Flags): Promise<void> {
  if (flags.all && (!owner || flags.namespace)) {
    throw new DevtoolsError('invalid_argument', '--all needs --owner, and takes no --namespace');
  }
  const names = flags.all ? (await memory.list(owner)).map(({ name }) => name) : [namespace];
  if (names.length === 0) console.log(`${owner} has no namespaces.`);
  for (const name of names) {
    const { purged } = await memory.purge({ namespace: name, owner });
    console.log(purged ? `Erased ${name}: ${countsOf(purged)}.` : `There is no namespace ${name}.`);
  }
}

function countsOf({ entities, observations, relations }: Omit<NamespaceFacts, 'name' | 'updatedAt'>): string {
  return [
    counted(entities, 'entity', 'entities'),
    counted(observations, 'observation'),
    counted(relations, 'relation'),
  ].join(', ');
}

function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
