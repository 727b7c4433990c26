import { RegistryService } from '@devtools/contracts/registry';
import { defineTool, DevtoolsError, type ToolContext } from '@devtools/plugin-sdk';
import type { BuiltinTool } from '../builtin-tool.ts';
import { findTags } from './find-tags.ts';
import { type Input, input } from './input.ts';
import { renderAction, renderModels, renderReport } from './render.ts';
import { packagesOf, type Registry, registryUrlOf } from './request.ts';

async function findModels(
  registry: Registry,
  { action, query = '', limit, includeDetails }: Input,
  context: ToolContext,
): Promise<object> {
  const exact = action === 'get' || action === 'info';
  if (exact && !query) throw new DevtoolsError('invalid_argument', "Give the model's id in query.");
  const found = await registry.listModels({ query: action === 'list' ? '' : query, exact }, context);
  return renderModels(found, limit, includeDetails ?? exact);
}

async function findVersions(registry: Registry, given: Input, context: ToolContext): Promise<object[]> {
  const { ecosystem, includeDetails } = given;
  const constraints = Object.entries(given.constraints).map(([name, { majorVersion, excludePackage }]) => {
    return [name, { majorVersion, exclude: excludePackage }] as const;
  });
  const { packages } = await registry.searchPackages(
    {
      ecosystem: ecosystem === 'python-pyproject' ? 'python' : ecosystem,
      packages: packagesOf(given),
      constraints: Object.fromEntries(constraints),
      registryUrl: registryUrlOf(given),
      includeDetails,
    },
    context,
  );
  const render = ecosystem === 'github-actions' ? renderAction : renderReport;
  const ordered =
    ecosystem === 'npm' ? packages.toSorted((a, b) => Number(a.name > b.name) - Number(a.name < b.name)) : packages;
  return ordered.map((report) => render(report, includeDetails));
}

export const searchPackages: BuiltinTool = {
  toolset: 'core',
  needs: RegistryService,
  useWhen:
    'before you write any version, image tag, action ref or Bedrock model id: those you remember are out of date',
  create({ services }) {
    const registry = services.client(RegistryService);
    return defineTool({
      name: 'search_packages',
      title: 'Find package versions',
      description:
        'Latest stable version of packages, images, actions or Bedrock models, with the newest in range, deprecations and advisories.',
      input,
      unlisted: ['customRegistry', 'filterTags'],
      annotations: { readOnlyHint: true, openWorldHint: true },
      run(given, context) {
        if (given.ecosystem === 'bedrock') return findModels(registry, given, context);
        return (given.ecosystem === 'docker' ? findTags : findVersions)(registry, given, context);
      },
    });
  },
};
