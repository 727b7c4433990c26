import { z } from 'zod';
import { checkResolved, type Dependency, type ManifestReader, takenFrom } from '../../manifests/dependency.ts';
import { parseYaml } from '../../parsing/parsers.ts';
import { lenient, listOf, optionalText, tableOf } from '../../parsing/schemas.ts';
import { imageDependency } from '../docker/reference.ts';

const image = lenient(z.union([z.string(), z.object({ image: z.string() }).transform((container) => container.image)]));
const job = z.object({
  uses: optionalText,
  steps: listOf(z.object({ uses: z.string() })),
  container: image,
  services: lenient(tableOf(image)),
});
// An action's own action.yml has its steps under `runs`, or there names its image or a Dockerfile.
const ownRun = job
  .extend({ image: lenient(z.string().startsWith('docker://')) })
  .transform(({ image: uses, ...rest }) => ({ ...rest, uses }));
const schema = z.object({ jobs: tableOf(job), runs: ownRun.optional() });

/** Reads `owner/repo[/path][@ref]`. Versions belong to the repository, so the path is dropped. */
export function actionDependency(uses: string): Dependency {
  if (uses.startsWith('docker://')) return imageDependency(uses.slice('docker://'.length));
  if (uses.startsWith('.')) return { ecosystem: 'github-actions', name: uses, skipReason: takenFrom('a local path') };
  const [path = '', ref] = uses.replace(/^https:\/\/github\.com\//, '').split('@');
  return checkResolved({
    ecosystem: 'github-actions',
    name: path.split('/').slice(0, 2).join('/'),
    requirement: ref || undefined,
  });
}

function read(text: string): Dependency[] {
  const { jobs, runs } = schema.parse(parseYaml(text));
  return [...Object.values(jobs), ...(runs ? [runs] : [])].flatMap(({ uses, steps, container, services = {} }) => [
    ...[{ uses }, ...steps].flatMap((step) => (step.uses ? actionDependency(step.uses) : [])),
    ...[container, ...Object.values(services)].flatMap((reference) => (reference ? imageDependency(reference) : [])),
  ]);
}

export const workflow: ManifestReader = {
  kind: 'a GitHub workflow',
  recognises: (fileName, text) => /\.ya?ml$/.test(fileName) && /^["']?(?:jobs|runs)["']?\s*:/m.test(text),
  read,
};
