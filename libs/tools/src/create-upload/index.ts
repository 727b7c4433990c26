import { randomBytes } from 'node:crypto';
import { DocumentsService } from '@devtools/contracts/documents';
import { signTicket } from '@devtools/platform/uploads';
import { defineTool, DevtoolsError, z } from '@devtools/plugin-sdk';
import type { BuiltinTool } from '../builtin-tool.ts';
import { UPLOAD_PREFIX } from '../documents/index.ts';

export const createUpload: BuiltinTool = {
  toolset: 'core',
  needs: DocumentsService,
  networkOnly: true,
  useWhen: 'to get a file of your own machine to process_document',
  create: ({ settings }) =>
    defineTool({
      name: 'create_upload',
      title: 'Create upload',
      description:
        'Send a local file to this server: run the returned curl command, then pass source to process_document.',
      input: z.object({
        file_name: z
          .string()
          .regex(/^\P{Cc}{1,1000}$/u, 'expected a file name or path')
          .meta({ listAs: { type: 'string', description: 'Its path' } }),
      }),
      annotations: { destructiveHint: false, openWorldHint: false },
      run({ file_name: path }, { caller, baseUrl }) {
        if (!baseUrl) {
          throw new DevtoolsError(
            'failed_precondition',
            'This server is on your machine and needs no upload. Pass the path as source.',
          );
        }
        const id = randomBytes(12).toString('hex');
        const expiresAt = Date.now() + settings.DOCUMENT_UPLOAD_TTL;
        const fileName = path.replace(/^.*[\\/]/, '').slice(-100);
        const url = `${baseUrl}/uploads/${signTicket({ id, fileName, expiresAt, caller }, settings)}`;
        return {
          source: UPLOAD_PREFIX + id,
          url,
          curl: `curl -gsS --fail-with-body -T ${shellPath(path)} ${quoted(url)}`,
          expires_at: new Date(expiresAt).toISOString(),
        };
      },
    }),
};

/** To curl, `-` and `.` are standard input; to the shell, a quoted `~` is no longer the home folder. */
function shellPath(path: string): string {
  if (path.startsWith('~/')) return `~/${quoted(path.slice(2))}`;
  return quoted(/^(?:-|\.$)/.test(path) ? `./${path}` : path);
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}
