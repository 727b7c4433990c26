import { z } from 'zod';
import { lenient, listOf, optionalText } from '../parsing/schemas.ts';

const amounts = lenient(
  z.object({ input: lenient(z.number()), output: lenient(z.number()), context: lenient(z.number()) }),
);
const entry = z.object({
  name: optionalText,
  release_date: optionalText,
  status: optionalText,
  modalities: lenient(z.object({ input: listOf(z.string()), output: listOf(z.string()) })),
  limit: amounts,
  cost: amounts,
});
const catalogue = z.object({ 'amazon-bedrock': z.object({ models: z.record(z.string(), entry) }) });

const PROFILE = /^(us|us-gov|eu|apac|au|jp|ca|in|global)\.(?=[^.]+\.)/;

export interface CatalogueModel {
  modelId: string;
  modelName: string;
  provider: string;
  inferenceProfiles: string[];
  inputModalities: string[];
  outputModalities: string[];
  releaseDate?: string;
  contextTokens?: number;
  outputTokens?: number;
  inputPrice?: number;
  outputPrice?: number;
  status?: string;
}

export function withoutProfile(id: string): string {
  return id.replace(PROFILE, '');
}

/** Reads models.dev's api.json. It has a row for each inference profile of a model, which become one. */
export function readCatalogue(json: unknown): CatalogueModel[] {
  const rows = Object.entries(catalogue.parse(json)['amazon-bedrock'].models);
  const models = new Map<string, CatalogueModel>();
  for (const [id, row] of rows.toSorted(([a], [b]) => Number(PROFILE.test(a)) - Number(PROFILE.test(b)))) {
    const modelId = withoutProfile(id);
    const model = models.get(modelId) ?? {
      modelId,
      modelName: row.name?.replace(/ \((?:[A-Z]{2,4}|Global)\)$/, '') ?? modelId,
      provider: modelId.split('.')[0] ?? '',
      inferenceProfiles: [],
      inputModalities: row.modalities?.input ?? [],
      outputModalities: row.modalities?.output ?? [],
      releaseDate: row.release_date,
      contextTokens: row.limit?.context,
      outputTokens: row.limit?.output,
      inputPrice: row.cost?.input,
      outputPrice: row.cost?.output,
      status: row.status,
    };
    model.inferenceProfiles.push(...(PROFILE.exec(id)?.slice(1) ?? []));
    models.set(modelId, model);
  }
  return [...models.values()].sort((a, b) => (b.releaseDate ?? '').localeCompare(a.releaseDate ?? ''));
}

/** So that `Claude 4.5` finds `claude-sonnet-4-5`. */
function simplified(text: string): string {
  return text.toLowerCase().replaceAll(/[._]/g, '-');
}

export function searchModels(models: CatalogueModel[], query: string): CatalogueModel[] {
  const words = query.split(/\s+/).map((word) => simplified(withoutProfile(word)));
  return models.filter(({ modelId, modelName, inputModalities }) => {
    const text = simplified([modelId, modelName, ...inputModalities].join(' '));
    return words.every((word) => text.includes(word));
  });
}
