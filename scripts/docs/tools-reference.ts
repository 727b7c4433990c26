import { rmSync } from 'node:fs';
import { builtApp, isolatedEnv, temporaryFolder } from '../../libs/testing/src/environment.ts';
import { startProcess } from '../../libs/testing/src/processes.ts';
import { code, GENERATED, table } from './markdown.ts';

interface Argument {
  type?: string;
  enum?: unknown[];
  items?: Argument;
  anyOf?: Argument[];
  default?: unknown;
  description?: string;
}

interface ListedTool {
  name: string;
  description: string;
  inputSchema: { properties: Record<string, Argument>; required?: string[] };
}

interface Doc {
  tools: ListedTool[];
  toolsets: Record<string, string[]>;
}

/** Placeholders that turn the optional plugins on; listing calls none of them. */
const PLUGIN_SETTINGS = {
  OPENWEATHER_API_KEY: 'unused',
  MAXKB_HOST: 'http://127.0.0.1:9',
  MAXKB_APPLICATION_ID: 'unused',
  MAXKB_AUTHORIZATION: 'unused',
};

const INTRODUCTION = `\`core\` and configured plugins are listed by default; choose others with \`--toolsets core,files\` or \`/mcp?toolsets=all\`.
Toolsets only save tokens: an unlisted tool can still be called. Each topic's page has the results, and the arguments that are accepted but not listed.`;

/** Asks the built gateway, so that the page says exactly what clients are told. */
export async function toolsReference(): Promise<string> {
  const { tools, toolsets } = await readDoc();
  const sections = Object.entries(toolsets).flatMap(([toolset, names]) => [
    `## Toolset ${code(toolset)}`,
    ...tools.filter(({ name }) => names.includes(name)).map(describeTool),
  ]);
  return `${['# Tools', GENERATED, INTRODUCTION, ...sections].join('\n\n')}\n`;
}

async function readDoc(): Promise<Doc> {
  const home = temporaryFolder();
  const args = [builtApp('gateway'), '--transport', 'http', '--port', '0'];
  const gateway = await startProcess(process.execPath, args, {
    env: isolatedEnv(home, PLUGIN_SETTINGS),
    ready: /serving at/,
  });
  try {
    const [origin] = await gateway.waitForOutput(/http:\/\/127\.0\.0\.1:\d+/);
    return (await (await fetch(`${origin}/doc?toolsets=all`)).json()) as Doc;
  } finally {
    await gateway.stop();
    rmSync(home, { recursive: true });
  }
}

function describeTool({ name, description, inputSchema: { properties, required = [] } }: ListedTool): string {
  const rows = Object.entries(properties).map(([argument, schema]) => [
    code(argument),
    typeOf(schema),
    required.includes(argument) ? 'required' : code(schema.default),
    schema.description ?? '',
  ]);
  return [`### ${name}`, description, table(['Argument', 'Type', 'Default', 'Meaning'], rows)].join('\n\n');
}

function typeOf(schema: Argument): string {
  if (schema.enum) return schema.enum.map(code).join(', ');
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' or ');
  return schema.items ? `list of ${typeOf(schema.items)}` : (schema.type ?? 'any');
}
