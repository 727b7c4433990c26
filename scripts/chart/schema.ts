import { z } from 'zod';
import { configFileSchema } from '../../libs/platform/src/config/config-file.ts';
import { SETTING_FIELDS } from '../../libs/platform/src/config/settings/index.ts';
import type { Value } from './values.ts';

type Schema = Record<string, unknown>;
type Properties = Record<string, Schema>;

const APPS = /^(gateway|registry|search|fetch|memory|documents)$/;
const OTHER_WORKLOADS = /^(postgresql|redis|searxng|docling\.(api|queue|worker))$/;
/** The chart has values of its own for what `server` sets. */
const CONFIG = z.toJSONSchema(configFileSchema.omit({ server: true }), { io: 'input', target: 'draft-7' });
/** The file's own rule for values, and only the product's names. */
const SETTINGS = {
  allOf: [
    CONFIG.properties?.settings,
    strictObject(Object.fromEntries(Object.keys(SETTING_FIELDS).map((name) => [name, {}]))),
  ],
};
const SOURCES = ['secretKeyRef', 'configMapKeyRef', 'fieldRef', 'resourceFieldRef', 'fileKeyRef'];
const VARIABLE = {
  ...strictObject(Object.fromEntries(SOURCES.map((name) => [name, { type: 'object' }]))),
  type: ['string', 'number', 'boolean', 'null', 'object'],
};
const TEXTS = { type: 'array', items: { type: 'string' } };
const PULL_POLICY = { enum: ['Always', 'IfNotPresent', 'Never'] };
const QUANTITIES = { type: 'object', additionalProperties: { type: ['string', 'number'] } };

/** What a default value cannot say of its kind. */
const REFINEMENTS: [RegExp, Schema][] = [
  [/^config$/, { ...CONFIG, properties: { ...CONFIG.properties, settings: SETTINGS }, $schema: undefined }],
  [/\.env$/, { additionalProperties: VARIABLE }],
  // A parent chart shares its own.
  [/^global$/, { additionalProperties: true }],
  [/^(baseUrl|proxy\.url|tracing\.endpoint)$/, { pattern: '^(https?://.+)?$' }],
  [/^auth\.oidc\.(issuer|jwksUrl)$/, { pattern: '^(https://.+)?$' }],
  [/\.host$/, { pattern: '^[a-z0-9.-]*$' }],
  [/^plugins$/, { additionalProperties: { type: 'string' }, propertyNames: { pattern: '^[\\w.-]+$' } }],
  [/^imagePullSecrets$/, { items: { type: 'object', required: ['name'] } }],
  [/\.(audiences|scopes|noProxy|toolsets|disabledTools|allowedHosts|disabled|download)$/, TEXTS],
  [/([lL]abels|[aA]nnotations|nodeSelector)$/, { additionalProperties: { type: 'string' } }],
  [/\.resources$/, strictObject({ requests: QUANTITIES, limits: QUANTITIES, claims: { type: 'array' } })],
  [/\.pullPolicy$/, PULL_POLICY],
  [/\.maxUnavailable$/, { type: ['integer', 'string'] }],
  [/\.targetCpu$/, { type: ['number', 'string'] }],
  [/\.sampleRatio$/, { type: 'number', maximum: 1 }],
  // NGINX takes 0 for no time at all, and an HTTPRoute's duration has five digits.
  [/^streamTimeoutSeconds$/, { minimum: 1, maximum: 99_999 }],
  [/^gateway\.service\.type$/, { enum: ['ClusterIP', 'NodePort', 'LoadBalancer'] }],
  [/\.accessMode$/, { enum: ['ReadWriteMany', 'ReadWriteOnce'] }],
];

/** A schema that takes each value's type from its default, and refuses unknown keys. */
export function valuesSchema(values: Value[]): Schema {
  function keysOf(key: string): Properties {
    const names = values.find((value) => value.key === key)?.children?.map((child) => child.key) ?? [];
    return Object.fromEntries(names.map((name) => [name, { $ref: `#/properties/${key}/properties/${name}` }]));
  }

  function inheritedBy(path: string): Properties {
    if (APPS.test(path)) return { ...keysOf('podDefaults'), ...keysOf('appDefaults') };
    if (OTHER_WORKLOADS.test(path)) return keysOf('podDefaults');
    return /(^|\.)image$/.test(path) ? { digest: { type: 'string' }, pullPolicy: PULL_POLICY } : {};
  }

  function objectOf(path: string, children: Value[]): Schema {
    const own = Object.fromEntries(children.map((child) => [child.key, schemaOf(child)]));
    return strictObject({ ...inheritedBy(path), ...own });
  }

  function schemaOf({ path, description, initial, children }: Value): Schema {
    const refinements = REFINEMENTS.filter(([pattern]) => pattern.test(path)).map(([, schema]) => schema);
    return Object.assign({ description }, children ? objectOf(path, children) : typeOf(initial), ...refinements);
  }

  return { $schema: 'http://json-schema.org/draft-07/schema#', ...objectOf('', values) };
}

function strictObject(properties: Properties): Schema {
  return { type: 'object', additionalProperties: false, properties };
}

function typeOf(initial: unknown): Schema {
  if (Array.isArray(initial)) return { type: 'array' };
  return typeof initial === 'number' ? { type: 'integer', minimum: 0 } : { type: typeof initial };
}
