import { RegistryService } from '@devtools/contracts/registry';
import { defineTool, DevtoolsError, z } from '@devtools/plugin-sdk';
import type { BuiltinTool } from '../builtin-tool.ts';
import { readManifestFile } from './manifest-file.ts';
import { renderPage } from './render.ts';

export const checkDependencies: BuiltinTool = {
  toolset: 'core',
  needs: RegistryService,
  useWhen: 'to audit or upgrade a whole manifest in one call',
  create({ services, settings }) {
    const registry = services.client(RegistryService);
    return defineTool({
      name: 'check_dependencies',
      title: 'Check a manifest',
      description:
        'Check a whole manifest; vulnerable, deprecated and outdated come first. Reads package.json, requirements.txt, pyproject.toml, go.mod, pom.xml, build.gradle(.kts), libs.versions.toml, Package.swift, Cargo.toml, .csproj, Gemfile, Chart.yaml, Dockerfile, compose files and GitHub workflows.',
      input: z.object({
        file_name: z.string().optional(),
        content: z.string().optional(),
        path: z.string().optional().describe('A local file, in place of file_name and content'),
        offset: z.number().int().min(0).default(0),
      }),
      unlisted: ['offset'],
      annotations: { readOnlyHint: true, openWorldHint: true },
      async run({ file_name, content, path, offset }, context) {
        const fileName = file_name || path;
        if (!fileName || (content === undefined && !path))
          throw new DevtoolsError('invalid_argument', 'Give file_name and content, or path.');
        const access = { settings, local: context.local, instead: 'Send file_name and content' };
        const file = path && !content ? await readManifestFile(path, access) : { fileName, content };
        const { packages } = await registry.checkDependencies(file, context);
        return renderPage(packages, offset);
      },
    });
  },
};
