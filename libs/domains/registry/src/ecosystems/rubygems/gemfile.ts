import { type Dependency, type ManifestReader, takenFrom, unresolved } from '../../manifests/dependency.ts';
import { withoutComments } from '../../manifests/source-text.ts';

type Placement = Pick<Dependency, 'registries' | 'skipReason'>;

const OPENS_BLOCK = /^(?:if|unless|case|begin|while|def)\b|=\s*(?:if|case)\b|\bdo(?:\s*\|[^|]*\|)?$/;
const PLACEMENT_OPTION = /(?:\b(\w+):|:(\w+)\s*=>)\s*(?:["']([^"']*)["'])?/g;
const OPTIONS = /,\s*(?:\w+:|:\w+\s*=>).*|\s(?:if|unless)\s.*/;

function placementOf(keyword: string | undefined, value: string | undefined): Placement | undefined {
  if (keyword === 'path') return { skipReason: takenFrom('a local path') };
  if (/^(?:git|github|gitlab|gist|bitbucket)$/.test(keyword ?? '')) return { skipReason: takenFrom('git') };
  if (keyword !== 'source') return undefined;
  return value && !value.includes('#{') ? { registries: [value] } : { skipReason: unresolved('its source') };
}

function readGem(statement: string, variables: ReadonlyMap<string, string>): Dependency {
  const [first = '', ...rest] = statement
    .replace(OPTIONS, '')
    .replace(/^gem[\s(]*/, '')
    .replace(/\)$/, '')
    .split(',');
  const name = /^["']([\w.-]+)["']$/.exec(first.trim())?.[1];
  if (!name) return { ecosystem: 'rubygems', name: first.trim(), skipReason: unresolved('its name') };

  const requirement = rest
    .map((argument) => (variables.get(argument.trim()) ?? argument).replaceAll(/["'[\]]/g, '').trim())
    .filter(Boolean)
    .join(', ')
    .replaceAll(/#\{(\w+)\}/g, (whole, variable: string) => variables.get(variable) ?? whole);
  const placements = [...statement.matchAll(PLACEMENT_OPTION)].map(([, key, symbol, value]) =>
    placementOf(key ?? symbol, value),
  );
  return { ecosystem: 'rubygems', name, requirement: requirement || undefined, ...placements.find(Boolean) };
}

function read(text: string): Dependency[] {
  const statements = withoutComments(text, 'hash')
    .replaceAll(/,\s*\n/g, ', ')
    .split(/[\n;]/);
  const variables = new Map<string, string>();
  const blocks: (Placement | undefined)[] = [];
  const globalSources: Placement[] = [];
  const gems: Dependency[] = [];

  for (const statement of statements.map((untrimmed) => untrimmed.trim())) {
    const [, keyword = '', assigns, value] = /^(\w+)\s*(=)?[\s(]*(?:["']([^"']*)["'])?/.exec(statement) ?? [];
    const placement = assigns
      ? undefined
      : placementOf(keyword, value ?? variables.get(/\w+(?=\)?(?: do)?$)/.exec(statement)?.[0] ?? ''));
    if (OPENS_BLOCK.test(statement)) blocks.push(placement);
    else if (keyword === 'end') blocks.pop();
    else if (assigns && value) variables.set(keyword, value);
    else if (keyword === 'gem') gems.push({ ...blocks.findLast(Boolean), ...readGem(statement, variables) });
    else if (keyword === 'source' && placement) globalSources.unshift(placement);
  }

  const fallback = globalSources.find(({ skipReason }) => skipReason) ?? {
    registries: globalSources.flatMap(({ registries }) => registries ?? []),
  };
  return gems.map((gem) => (gem.registries || gem.skipReason ? gem : { ...gem, ...fallback }));
}

export const gemfile: ManifestReader = {
  kind: 'Gemfile',
  recognises: (fileName) => /^gems\.rb$|gemfile$/.test(fileName),
  read,
};
