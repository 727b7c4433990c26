import { z } from 'zod';
import { type Dependency, type ManifestReader, takenFrom } from '../../manifests/dependency.ts';
import { parseYaml } from '../../parsing/parsers.ts';
import { optionalText } from '../../parsing/schemas.ts';

const schema = z.object({
  dependencies: z.array(z.object({ name: z.string(), version: optionalText, repository: optionalText })).nullish(),
});

function chartDependency(name: string, requirement: string | undefined, repository = ''): Dependency {
  const chart = { ecosystem: 'helm', name, requirement };
  if (/^(?:https?|oci):\/\//i.test(repository))
    return { ...chart, registries: [repository.replace('//docker.io/', '//registry-1.docker.io/')] };
  if (/^(?:file:|$)/.test(repository)) return { ...chart, skipReason: takenFrom('a local path') };
  return { ...chart, skipReason: `comes from the repository "${repository}", whose address is not in this file` };
}

export const chartYaml: ManifestReader = {
  kind: 'Chart.yaml',
  recognises: (fileName) => /^(?:chart|requirements)\.ya?ml$/.test(fileName),
  read(text) {
    const { dependencies } = schema.parse(parseYaml(text));
    return (dependencies ?? []).map(({ name, version, repository }) => chartDependency(name, version, repository));
  },
};

/** A query may give a chart as its repository's URL followed by its name. */
export function fromChartUrl(dependency: Dependency): Dependency {
  const [, repository, name = ''] = /^(\w+:\/\/.+)\/([^/]+)$/.exec(dependency.name) ?? [];
  return repository ? chartDependency(name, dependency.requirement, repository) : dependency;
}
