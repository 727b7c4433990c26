import { readFileSync } from 'node:fs';
import { type Document, isMap, type Pair, parseDocument, type Scalar, type YAMLMap } from 'yaml';

export const CHART = 'charts/mcp-devtools';

/** One entry of values.yaml. */
export interface Value {
  key: string;
  path: string;
  description?: string;
  initial: unknown;
  /** Absent for a value whose content the chart passes on as it is. */
  children?: Value[];
}

/** Maps that have defaults, but take any key. */
const FREE_FORM = /\.(resources|env|labels)$/;

export function readValues(): Value[] {
  const document = parseDocument(readFileSync(`${CHART}/values.yaml`, 'utf8'));
  return valuesIn(document.contents as YAMLMap, '', document);
}

function valuesIn(map: YAMLMap, parent: string, document: Document): Value[] {
  return (map.items as Pair<Scalar<string>, Scalar | YAMLMap>[]).map(({ key, value }, index) => {
    const path = parent ? `${parent}.${key.value}` : key.value;
    // The parser gives the comment above a map's first key to the map.
    const comment = key.commentBefore ?? (index === 0 ? map.commentBefore : undefined);
    const nested = isMap(value) && value.items.length > 0 && !FREE_FORM.test(path);
    return {
      key: key.value,
      path,
      description: comment?.replaceAll(/\s+/g, ' ').trim(),
      initial: value?.toJS(document),
      children: nested ? valuesIn(value, path, document) : undefined,
    };
  });
}
