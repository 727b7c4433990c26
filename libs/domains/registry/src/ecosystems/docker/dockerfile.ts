import { DockerfileParser } from 'dockerfile-ast';
import type { Dependency, ManifestReader } from '../../manifests/dependency.ts';
import { expandShellVariables } from '../../manifests/source-text.ts';
import { imageDependency } from './reference.ts';

function read(text: string): Dependency[] {
  const dockerfile = DockerfileParser.parse(text);
  const stages = dockerfile.getFROMs();
  if (stages.length === 0) throw new Error('it has no FROM instruction');

  const variables = new Map<string, string>();
  for (const argument of dockerfile.getInitialARGs().flatMap((instruction) => instruction.getArguments())) {
    const [, name, value] = /^(\w+)=["']?([^"']+)/.exec(argument.getValue()) ?? [];
    if (name && value) variables.set(name, value);
  }

  const bases = stages.map((stage) => stage.getArguments()[0]?.getValue());
  const copied = dockerfile.getCOPYs().map((copy) => copy.getFromFlag()?.getValue());
  const stageNames = new Set(['scratch', ...stages.map((stage) => stage.getBuildStage()?.toLowerCase())]);
  return [...bases, ...copied]
    .map((reference) => expandShellVariables(reference ?? '', variables).replaceAll(/["']/g, ''))
    .filter((reference) => !/^\d*$/.test(reference) && !stageNames.has(reference.toLowerCase()))
    .map(imageDependency);
}

export const dockerfile: ManifestReader = {
  kind: 'Dockerfile',
  recognises: (fileName) => /(?:^|[.-])(?:docker|container)file(?:$|[.-])/.test(fileName) && !/\.ya?ml$/.test(fileName),
  read,
};
