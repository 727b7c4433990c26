/** The part of JSON Schema that tools list. */
export interface Schema {
  type?: string;
  description?: string;
  enum?: unknown[];
  default?: unknown;
  items?: Schema;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
}

export interface FormField {
  name: string;
  schema: Schema;
  isRequired: boolean;
}

export type Control = 'choice' | 'number' | 'text' | 'lines' | 'json';

export function controlFor(schema: Schema): Control {
  if (schema.enum || schema.type === 'boolean') return 'choice';
  if (schema.type === 'number' || schema.type === 'integer') return 'number';
  if (schema.type === 'string' || schema.anyOf?.some(({ type }) => type === 'string')) return 'text';
  return schema.items?.type === 'string' ? 'lines' : 'json';
}

export function choicesOf(schema: Schema): unknown[] {
  return schema.enum ?? [true, false];
}

/** Turns what was typed into an argument, or throws what is wrong with it. Nothing typed gives no argument. */
export function valueOf(schema: Schema, typed: string): unknown {
  if (typed.trim() === '') return undefined;
  switch (controlFor(schema)) {
    case 'choice':
      return choicesOf(schema).find((choice) => String(choice) === typed);
    case 'number':
      if (!Number.isFinite(Number(typed))) throw new Error('Enter a number, such as 1500 or 0.5.');
      return Number(typed);
    case 'text':
      return typed;
    case 'lines':
      return typed.split(/\r?\n/).filter((line) => line.trim() !== '');
    case 'json':
      return JSON.parse(typed);
  }
}

/** The fields of a form. An object with listed properties gives one for each, named `OBJECT.PROPERTY`. */
export function fieldsOf({ properties = {}, required = [] }: Schema, prefix = ''): FormField[] {
  return Object.entries(properties).flatMap(([name, schema]) => {
    const isRequired = required.includes(name);
    if (!hasProperties(schema)) return { name: prefix + name, schema, isRequired };
    return fieldsOf(isRequired ? schema : { ...schema, required: [] }, `${prefix}${name}.`);
  });
}

export function argumentsOf(
  { properties = {}, required = [] }: Schema,
  typed: Record<string, string>,
  prefix = '',
): object {
  const entries = Object.entries(properties).map(([name, schema]) => {
    if (!hasProperties(schema)) return [name, valueOf(schema, typed[prefix + name] ?? '')];
    const inner = argumentsOf(schema, typed, `${prefix}${name}.`);
    return [name, required.includes(name) || Object.keys(inner).length > 0 ? inner : undefined];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function hasProperties({ properties = {} }: Schema): boolean {
  return Object.keys(properties).length > 0;
}

/** A value of the right shape, to show what a JSON field takes. */
export function exampleOf(schema: Schema): unknown {
  if (schema.properties) {
    return Object.fromEntries(Object.entries(schema.properties).map(([name, property]) => [name, exampleOf(property)]));
  }
  if (schema.items) return [exampleOf(schema.items)];
  if (schema.type === 'object') return {};
  const control = controlFor(schema);
  if (control === 'choice') return choicesOf(schema)[0];
  return control === 'number' ? 0 : '…';
}
