import { DevtoolsError } from '@devtools/platform/errors';
import type { Endpoint } from '../upstream/endpoint.ts';
import type { Format } from '../upstream/format.ts';
import { type CatalogueModel, readCatalogue, searchModels, withoutProfile } from './models.ts';
import snapshot from './snapshot.json' with { type: 'json' };

export const PUBLIC_CATALOGUE = 'https://models.dev/api.json';

interface Models {
  models: CatalogueModel[];
  note?: string;
}

export const catalogue: Format<CatalogueModel[]> = {
  id: 'bedrock-models',
  parse: (text) => readCatalogue(JSON.parse(text)),
};

async function allModels(endpoint: Endpoint, url: string): Promise<Models> {
  const models = await endpoint.read(url, catalogue).catch((error: unknown) => {
    if (!(error instanceof DevtoolsError)) throw error;
  });
  if (!models)
    return { models: snapshot.models, note: `The catalogue is unavailable. This is its snapshot of ${snapshot.date}.` };
  return {
    models,
    note: endpoint.servedStale ? 'The catalogue is unavailable. This is from an earlier look-up.' : undefined,
  };
}

export async function listModels(
  endpoint: Endpoint,
  url: string,
  { query, exact }: { query: string; exact: boolean },
): Promise<Models> {
  const { models, note } = await allModels(endpoint, url);
  const matches = searchModels(models, query);
  if (!exact) return { models: matches, note };

  const wanted = withoutProfile(query.trim().toLowerCase());
  const model = matches.find(({ modelId, modelName }) => modelId === wanted || modelName.toLowerCase() === wanted);
  if (model) return { models: [model], note };
  const similar = matches.slice(0, 5).map(({ modelId }) => modelId);
  const advice = similar.length > 0 ? `Similar ids: ${similar.join(', ')}.` : 'Try action "search".';
  throw new DevtoolsError('not_found', `The model "${query}" was not found. ${advice} ${note ?? ''}`.trim());
}
