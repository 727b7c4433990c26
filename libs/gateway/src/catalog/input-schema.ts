import type { Tool } from '@devtools/plugin-sdk';
import { z } from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;
export interface ListedSchema {
  type: 'object';
  properties: Record<string, Schema>;
  required?: string[];
}

const schemas = new WeakMap<object, ListedSchema>();

/** The input as JSON Schema that every client takes, without the keywords that only cost tokens. */
export function listedSchema(definition: Pick<Tool, 'input' | 'unlisted'>): ListedSchema {
  let schema = schemas.get(definition);
  if (!schema) schemas.set(definition, (schema = describe(definition)));
  return schema;
}

/** The values of the tool's `actionArgument`. */
export function actionsOf(tool: Tool): string[] {
  const argument = tool.actionArgument === undefined ? undefined : listedSchema(tool).properties[tool.actionArgument];
  return argument?.enum?.map(String) ?? [];
}

function describe({ input, unlisted = [] }: Pick<Tool, 'input' | 'unlisted'>): ListedSchema {
  const options = {
    io: 'input',
    unrepresentable: 'any',
    override: ({ jsonSchema }: { jsonSchema: Schema }) => trim(jsonSchema),
  } as const;
  const { $schema: _dialect, properties = {}, ...rest } = z.toJSONSchema(input, options);
  const listed = Object.entries(properties).filter(([name]) => !unlisted.includes(name));
  // The reviver also reaches fields that are nested.
  return JSON.parse(JSON.stringify({ type: 'object', properties: Object.fromEntries(listed), ...rest }), applyListAs);
}

function trim(schema: Schema): void {
  if (schema.type === 'array') schema.items ??= {};
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (schema.minLength === 1) delete schema.minLength;
  if (schema.format) delete schema.pattern;
  delete schema.propertyNames;
  if (typeof schema.additionalProperties === 'object' && Object.keys(schema.additionalProperties).length === 0) {
    delete schema.additionalProperties;
  }
}

function applyListAs(_key: string, value: Schema | null): unknown {
  return value?.listAs ? { description: value.description, ...value.listAs } : value;
}
