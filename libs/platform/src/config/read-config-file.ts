import { readFile } from 'node:fs/promises';
import type * as Yaml from 'yaml';
import { DevtoolsError, messageOf } from '../errors/index.ts';
import { type ConfigFile, configFileSchema } from './config-file.ts';
import { describeIssue } from './issues.ts';

export async function readConfigFile(path: string): Promise<ConfigFile> {
  const yaml = await import('yaml');
  try {
    const parsed = configFileSchema.safeParse(parseYaml(await readFile(path, 'utf8'), yaml) ?? {});
    if (!parsed.success) throw new Error(parsed.error.issues.map(describeIssue).join('; '));
    return parsed.data;
  } catch (error) {
    // The YAML parser quotes the offending lines after the first, and they may hold a secret.
    const [problem = ''] = messageOf(error).split('\n');
    throw new DevtoolsError('failed_precondition', `${path}: ${problem.replace(/:$/, '')}`);
  }
}

function parseYaml(text: string, { parseDocument, visit, isScalar }: typeof Yaml): unknown {
  // The parser takes no lone CR for a line break, so one comment would swallow the file.
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), { merge: true });
  const [error] = document.errors;
  if (error) throw error;
  visit(document, {
    Pair: (_index, { key }) => (isScalar(key) && key.value === 'tool_config' ? visit.SKIP : undefined),
    // Ids and passwords made of digits keep their leading zeros and their last places. Plugins get real numbers.
    Scalar(_index, node) {
      if (typeof node.value === 'number') node.value = node.source;
    },
  });
  return document.toJS({ reviver: reviveValue });
}

/** Fills `${NAME}` after parsing, so that a variable cannot change the file's structure. A key left blank is unset. */
function reviveValue(key: unknown, value: unknown): unknown {
  // Unset, a rule's groups would mean everyone.
  if (key === 'groups' && value === null) return [];
  if (Array.isArray(value)) return value.filter((item) => item !== undefined);
  if (typeof value !== 'string') return value ?? undefined;
  return value.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (_reference, variable: string, fallback?: string) => {
    const found = process.env[variable] || (fallback ?? process.env[variable]);
    if (found === undefined) throw new Error(`the variable ${variable} is not set`);
    return found;
  });
}
