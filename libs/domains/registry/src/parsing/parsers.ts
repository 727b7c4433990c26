import { XMLParser } from 'fast-xml-parser';
import { FAILSAFE_SCHEMA, load, Type } from 'js-yaml';

// By default both parsers would turn the version `1.10` into the number 1.1.
const xmlParser = new XMLParser({ parseTagValue: false, removeNSPrefix: true });

const yamlSchema = FAILSAFE_SCHEMA.extend({
  implicit: [new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' })],
  // Compose has tags of its own, such as `!reset`.
  explicit: (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('!', { kind, multi: true })),
});

export function parseXml(text: string): unknown {
  return xmlParser.parse(text.trimStart(), true);
}

export function parseYaml(text: string): unknown {
  return load(text, { schema: yamlSchema, json: true });
}
