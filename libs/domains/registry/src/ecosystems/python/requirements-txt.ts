import { type Dependency, IN_ANOTHER_FILE, type ManifestReader, takenFrom } from '../../manifests/dependency.ts';
import { indexes, readRequirement } from './requirement.ts';

const OPTION = /^(--[\w-]+|-\w)[\s=]*["']?([^"']*)/;
const USUAL_NAME = /req|constraints|deps|dependencies|freeze/;
const TELLING_LINE = /^[\w.[\],-]+ *[=><~!]= *\d|^-[cer] /m;

export function readRequirementsTxt(text: string): Dependency[] {
  const dependencies: Dependency[] = [];
  const extraIndexes: string[] = [];
  let mainIndex: string | undefined;
  let hasNoIndex = false;

  const lines = text
    .replaceAll(/(?:^|[ \t])#.*/gm, '')
    .replaceAll(/\\[ \t]*\n/g, ' ')
    .split('\n');
  for (const line of lines.map((untrimmed) => untrimmed.trim()).filter(Boolean)) {
    const [, option, value = ''] = OPTION.exec(line) ?? [];
    if (!option) dependencies.push(readRequirement(line.replace(/\s--.*/, '').trim()));
    else if (['-e', '--editable'].includes(option)) dependencies.push(editable(value));
    else if (['-r', '--requirement', '-c', '--constraint'].includes(option)) dependencies.push(included(value));
    else if (['-i', '--index-url'].includes(option)) mainIndex = value;
    else if (option === '--extra-index-url') extraIndexes.push(value);
    else if (option === '--no-index') hasNoIndex = true;
  }

  const source = hasNoIndex ? { skipReason: takenFrom('find-links') } : indexes(mainIndex, extraIndexes);
  return dependencies.map((dependency) => ({ ...source, ...dependency }));
}

function editable(location: string): Dependency {
  return readRequirement(location.includes('/') ? location : `./${location}`);
}

function included(fileName: string): Dependency {
  return { ecosystem: 'python', name: fileName, skipReason: IN_ANOTHER_FILE };
}

/** Any word is a valid requirement, so the lines of a text file that is something else would go to the index as names. */
function recognises(fileName: string, text: string, folder: string): boolean {
  if (!/\.(?:txt|in|pip)$/.test(fileName) || /^(?:cmakelists|manifest|readme|license)\./.test(fileName)) return false;
  return USUAL_NAME.test(fileName) || USUAL_NAME.test(folder) || TELLING_LINE.test(text);
}

export const requirementsTxt: ManifestReader = { kind: 'requirements.txt', recognises, read: readRequirementsTxt };
