import { z } from 'zod';
import { type Dependency, type ManifestReader, takenFrom } from '../../manifests/dependency.ts';
import { expandShellVariables } from '../../manifests/source-text.ts';
import { parseYaml } from '../../parsing/parsers.ts';
import { lenient, optionalText, tableOf } from '../../parsing/schemas.ts';
import { imageDependency } from './reference.ts';

const service = lenient(z.object({ image: optionalText, build: z.unknown().optional(), pull_policy: optionalText }));
const schema = z.object({ services: tableOf(service) });

function read(text: string): Dependency[] {
  const services = Object.values(schema.parse(parseYaml(text)).services);
  const local = services.filter((entry) => entry?.build || entry?.pull_policy === 'never');
  const built = new Set(local.map((entry) => entry?.image));
  return services
    .flatMap((entry) => entry?.image ?? [])
    .map((image) => {
      const dependency = imageDependency(expandShellVariables(image, new Map()));
      return built.has(image) ? { ...dependency, skipReason: takenFrom('this build') } : dependency;
    });
}

export const compose: ManifestReader = {
  kind: 'compose.yaml',
  recognises: (fileName, text) => /\.ya?ml$/.test(fileName) && /^["']?services["']?\s*:/m.test(text),
  read,
};
