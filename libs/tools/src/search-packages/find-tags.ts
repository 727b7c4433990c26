import { DevtoolsError, type ToolContext } from '@devtools/plugin-sdk';
import type { Input } from './input.ts';
import { renderTags } from './render.ts';
import { packagesOf, type Registry, registryUrlOf } from './request.ts';

const MAX_IMAGES = 50;

export async function findTags(registry: Registry, given: Input, context: ToolContext): Promise<object[]> {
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
