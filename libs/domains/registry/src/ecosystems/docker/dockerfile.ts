import { DockerfileParser, ModifiableInstruction } from 'dockerfile-ast';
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

  const images: string[] = [];
  const stageNames = new Set<string | undefined>(['scratch']);
  function use(written: string | null | undefined): void {
    const reference = expandShellVariables(written ?? '', variables).replaceAll(/["']/g, '');
    if (!/^\d*$/.test(reference) && !stageNames.has(reference.toLowerCase())) images.push(reference);
  }

  // In `FROM golang AS golang` the first is the image: a stage's name counts only from then on.
  for (const stage of stages) {
    use(stage.getArguments()[0]?.getValue());
    stageNames.add(stage.getBuildStage()?.toLowerCase());
  }
  for (const copy of dockerfile.getCOPYs()) use(copy.getFromFlag()?.getValue());
  for (const instruction of dockerfile.getInstructions()) {
    const flags = instruction instanceof ModifiableInstruction ? instruction.getFlags() : [];
    for (const flag of flags) if (flag.getName() === 'mount') use(flag.getOption('from')?.getValue());
  }
  return images.map(imageDependency);
}

export const dockerfile: ManifestReader = {
  kind: 'Dockerfile',
  recognises: (fileName) => /(?:^|[.-])(?:docker|container)file(?:$|[.-])/.test(fileName) && !/\.ya?ml$/.test(fileName),
  read,
};
