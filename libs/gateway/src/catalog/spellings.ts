import { namePattern, parsePattern } from '../access/index.ts';
import type { Catalog } from './catalog.ts';
import { actionsOf } from './input-schema.ts';

/** How clients show a tool in their own rules. */
const CLIENT_PREFIX = /^mcp__.+?__/;

/** What an operator's word stands for, as `tool` and `tool:action` patterns; undefined if it names nothing here. */
export function patternsMeant(written: string, catalog: Catalog): string[] | undefined {
  const word = written.replace(CLIENT_PREFIX, '');
  if (namesSomething(word, catalog)) return [word];

  const entries = [...catalog.tools.values()];
  for (const { tool, switches = {} } of entries) {
    const action = switches[word.toLowerCase()];
    if (typeof action === 'string') return [`${tool.name}:${action}`];
  }

  const spelling = namePattern(word.replace(/[./]/, '_'));
  const meant = entries.flatMap(({ tool, toolset }) => {
    if (spelling.test(toolset)) return tool.name;
    // Alone, `delete_entities` is plainly an action; `search` could be meant for anything.
    return actionsOf(tool)
      .filter((action) => spelling.test(`${tool.name}_${action}`) || (action.includes('_') && spelling.test(action)))
      .map((action) => `${tool.name}:${action}`);
  });
  return meant.length > 0 ? meant : undefined;
}

/** A word that a tool looks for in `DISABLED_FUNCTIONS` itself, and that therefore means nothing in a policy. */
export function isReadByTool(word: string, { tools }: Catalog): boolean {
  return [...tools.values()].some(({ switches }) => switches?.[word.toLowerCase()] === null);
}

function namesSomething(pattern: string, { tools, resources, prompts }: Catalog): boolean {
  const { tool: name, action } = parsePattern(pattern);
  if ([...resources, ...prompts].some((offering) => name.test(offering.name))) return true;
  return [...tools.values()].some(({ tool }) => {
    if (!name.test(tool.name)) return false;
    return !action || tool.action !== undefined || actionsOf(tool).some((known) => action.test(known));
  });
}
