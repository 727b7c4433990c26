import { createApiKey } from '@devtools/gateway/access';
import { DevtoolsError } from '@devtools/platform/errors';
import type { Command } from 'commander';
import { z } from 'zod';

interface KeyFlags {
  groups?: string;
  expires?: string;
  owner?: string;
}

export function addKeyCommand(program: Command): void {
  program
    .command('key')
    .description('Manage API keys')
    .command('create <name>')
    .description('Print a new API key once, and its entry for config.yaml')
    .option('--groups <names>', 'its groups, comma-separated')
    .option('--expires <date>', 'the day on which it stops working, such as 2028-01-31')
    .option('--owner <id>', 'the caller id that it acts as')
    .action((name: string, flags: KeyFlags) => console.log(describeNewKey(name, flags)));
}

function describeNewKey(name: string, { groups, expires, owner }: KeyFlags): string {
  if (!name.trim()) throw new DevtoolsError('invalid_argument', 'A key needs a name.');
  if (expires && !z.iso.date().safeParse(expires).success) {
    throw new DevtoolsError('invalid_argument', '--expires: expected a date such as 2028-01-31');
  }
  if (expires && Date.parse(expires) <= Date.now()) {
    throw new DevtoolsError('invalid_argument', `--expires: the key would never work, as ${expires} has begun`);
  }
  const { key, sha256 } = createApiKey();
  const fields = Object.entries({
    name,
    sha256,
    groups: groups?.split(',').flatMap((group) => group.trim() || []),
    expires,
    owner,
  });
  // JSON is YAML too, and keeps any name a plain string.
  const entry = fields.flatMap(([field, value]) => (value ? `${field}: ${JSON.stringify(value)}` : []));
  return [
    'The key, which is not shown again:',
    '',
    key,
    '',
    'Add this to config.yaml (by default in ~/.mcp-devtools); a running gateway picks it up:',
    '',
    'auth:',
    '  api_keys:',
    `    - { ${entry.join(', ')} }`,
  ].join('\n');
}
