import {
  type Dependency,
  IN_ANOTHER_FILE,
  type ManifestReader,
  takenFrom,
  unresolved,
} from '../../manifests/dependency.ts';
import { statementsOf } from './statements.ts';

type Placement = Pick<Dependency, 'registries' | 'skipReason'>;

const FIRST_ARGUMENT = /^(\w+)\s*(=)?[\s(]*(?:["']([^"']*)["']|:?(\w+))?/;
const OPENS_BLOCK = /^(?:if|unless|case|begin|while|def)\b|=\s*(?:if|case)\b|\bdo(?:\s*\|[^|]*\|)?$/;
const PLACEMENT_OPTION = /(?:\b(\w+):|:(\w+)\s*=>)\s*(?:["']([^"']*)["'])?/g;
const OPTIONS = /,[\s{]*(?:\w+:|:\w+\s*=>).*|\s(?:if|unless)\s.*/;

/** What a Gemfile has defined so far. */
interface Scope {
  variables: Map<string, string>;
  /** The options that name a git repository. `git_source` adds to them. */
  gitOptions: Set<string | undefined>;
}

function placementOf(keyword: string | undefined, value: string | undefined, scope: Scope): Placement | undefined {
  if (keyword === 'path') return { skipReason: takenFrom('a local path') };
  if (scope.gitOptions.has(keyword)) return { skipReason: takenFrom('git') };
  if (keyword !== 'source') return undefined;
  return value && !value.includes('#{') ? { registries: [value] } : { skipReason: unresolved('its source') };
}

function skipped(name: string, skipReason: string): Dependency {
  return { ecosystem: 'rubygems', name, skipReason };
}

function readGem(statement: string, scope: Scope): Dependency {
  const { variables } = scope;
  const [first = '', ...rest] = statement
    .replace(OPTIONS, '')
    .replace(/^gem[\s(]*/, '')
    .replace(/\)$/, '')
    .split(',');
  const name = /^["']([\w.-]+)["']$/.exec(first.trim())?.[1];
  if (!name) return skipped(first.trim(), unresolved('its name'));

  const requirement = rest
    .map((argument) => (variables.get(argument.trim()) ?? argument).replaceAll(/["'[\]]/g, '').trim())
    .filter(Boolean)
    .join(', ')
    .replaceAll(/#\{(\w+)\}/g, (whole, variable: string) => variables.get(variable) ?? whole);
  const placements = [...statement.matchAll(PLACEMENT_OPTION)].map(([, key, symbol, value]) =>
    placementOf(key ?? symbol, value, scope),
  );
  return { ecosystem: 'rubygems', name, requirement: requirement || undefined, ...placements.find(Boolean) };
}

function read(text: string): Dependency[] {
  const scope: Scope = { variables: new Map(), gitOptions: new Set(['git', 'github', 'gitlab', 'gist', 'bitbucket']) };
  const blocks: (Placement | undefined)[] = [];
  const globalSources: Placement[] = [];
  const gems: Dependency[] = [];

  for (const statement of statementsOf(text)) {
    const [, keyword = '', assigns, quoted, word = ''] = FIRST_ARGUMENT.exec(statement) ?? [];
    const placement = assigns ? undefined : placementOf(keyword, quoted ?? scope.variables.get(word), scope);
    if (keyword === 'git_source') scope.gitOptions.add(word);

    if (OPENS_BLOCK.test(statement)) blocks.push(placement ?? blocks.at(-1));
    else if (keyword === 'end') blocks.pop();
    else if (assigns && quoted) scope.variables.set(keyword, quoted);
    else if (keyword === 'gem') gems.push({ ...blocks.at(-1), ...readGem(statement, scope) });
    else if (keyword === 'gemspec') gems.push(skipped(keyword, 'a .gemspec is not read'));
    else if (keyword === 'eval_gemfile') gems.push(skipped(quoted ?? keyword, IN_ANOTHER_FILE));
    else if (keyword === 'source' && placement) globalSources.push(placement);
  }

  // Bundler prefers the source that is named last.
  const fallback = globalSources.find(({ skipReason }) => skipReason) ?? {
    registries: globalSources.toReversed().flatMap(({ registries }) => registries ?? []),
  };
  return gems.map((gem) => (gem.registries || gem.skipReason ? gem : { ...gem, ...fallback }));
}

export const gemfile: ManifestReader = {
  kind: 'Gemfile',
  recognises: (fileName) => /^gems\.rb$|gemfile$/.test(fileName),
  read,
};
