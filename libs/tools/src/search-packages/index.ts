import { RegistryService } from '@devtools/contracts/registry';
import type { Client } from '@devtools/platform/rpc';
import { defineTool, DevtoolsError, type ToolContext } from '@devtools/plugin-sdk';
import type { BuiltinTool } from '../builtin-tool.ts';
import { type Input, input } from './input.ts';
import { type PackageQuery, packagesIn } from './packages-in.ts';
import { renderAction, renderModels, renderReport, renderTags } from './render.ts';

type Registry = Client<typeof RegistryService>;

const MAX_IMAGES = 50;

/** `data` wins over `query`. */
function packagesOf({ data, query = '' }: Input): PackageQuery[] {
  const listed = packagesIn(data);
  const packages = listed.length > 0 ? listed : packagesIn(query);
  if (packages.length === 0)
    throw new DevtoolsError('invalid_argument', 'Name a package in query, or several in data.');
  return packages;
}

function registryUrlOf({ ecosystem, registry = '', customRegistry = '' }: Input): string {
  const name = registry.toLowerCase();
  if (name === 'custom' && !customRegistry)
    throw new DevtoolsError('invalid_argument', 'Give the address of the registry in registry.');
  if (name === 'custom' || name === '') return customRegistry;
  if (ecosystem === 'docker' && name === 'ghcr') return 'ghcr.io';
  if (/^(?:npm|pypi|go|maven|gradle|swift|github|crates\.io|nuget|rubygems|helm|docker(?:hub|\.io)?)$/.test(name))
    return '';
  if (name.includes('://') || (ecosystem === 'docker' && /[.:]/.test(name))) return registry;
  throw new DevtoolsError('invalid_argument', 'registry must be a URL, or dockerhub or ghcr for docker.');
}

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

async function findTags(registry: Registry, given: Input, context: ToolContext): Promise<object[]> {
  const images = packagesOf(given);
  if (images.length > MAX_IMAGES)
    throw new DevtoolsError('invalid_argument', `One call lists the tags of at most ${MAX_IMAGES} images.`);
  const { limit, filterTags: filters, includeDetails, constraints, action } = given;
  const options = {
    registryUrl: registryUrlOf(given),
    filters,
    includeDetails,
    inspect: action === 'info' || action === 'get',
  };

  const lists = images.map(async ({ name, requirement }) => {
    const { majorVersion, excludePackage } = constraints[name.replace(/:[^/]*$/, '')] ?? {};
    if (excludePackage) return [{ name, skipped: true, skipReason: 'excluded by constraints' }];
    try {
      const image = requirement ? `${name}:${requirement}` : name;
      return renderTags(
        await registry.listImageTags(
          { ...options, image, majorVersion, limit: limit && Math.min(limit, 100) },
          context,
        ),
      );
    } catch (error) {
      if (!(error instanceof DevtoolsError)) throw error;
      if (images.length > 1) return [{ name, skipped: true, skipReason: error.message }];
      throw new DevtoolsError(error.code, `${name}: ${error.message}`, error);
    }
  });
  return (await Promise.all(lists)).flat();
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
