import { XMLParser } from 'fast-xml-parser';
import { z } from 'zod';
import { checkResolved, type Dependency, type ManifestReader } from '../../manifests/dependency.ts';
import { expand } from '../../manifests/source-text.ts';
import { listOf, optionalText } from '../../parsing/schemas.ts';

function lowerCase(name: string): string {
  return name.toLowerCase();
}

// MSBuild ignores letter case, and takes a version from an attribute or from a child element.
const parser = new XMLParser({
  parseTagValue: false,
  ignoreAttributes: (name) => lowerCase(name) === 'condition',
  attributeNamePrefix: '',
  transformTagName: lowerCase,
  transformAttributeName: lowerCase,
});

const references = listOf(
  z.object({ include: optionalText, update: optionalText, version: optionalText, versionoverride: optionalText }),
);
const groups = z.object({
  propertygroup: listOf(z.record(z.string(), listOf(z.string()))),
  itemgroup: listOf(
    z.object({ packagereference: references, packageversion: references, globalpackagereference: references }),
  ),
});
const schema = z.object({
  project: groups.extend({ choose: listOf(z.object({ when: listOf(groups), otherwise: listOf(groups) })) }),
});

function read(text: string): Dependency[] {
  const { project } = schema.parse(parser.parse(text.trimStart(), true));
  const parts = [project, ...project.choose.flatMap(({ when, otherwise }) => [...when, ...otherwise])];
  const properties = new Map(parts.flatMap((part) => part.propertygroup).flatMap((group) => Object.entries(group)));
  function fill(value: string): string {
    return expand(value, /\$\(([\w.-]+)\)/g, (key) => properties.get(lowerCase(key))?.at(-1));
  }

  const sources = fill('$(RestoreSources);$(RestoreAdditionalProjectSources)').match(/https?:[^;\s]+/g);
  return parts
    .flatMap((part) => part.itemgroup)
    .flatMap((group) => Object.values(group).flat())
    .flatMap(({ include, update, version, versionoverride }) => {
      const stated = versionoverride ?? version;
      return (fill(include ?? update ?? '').match(/[^;\s]+/g) ?? []).map((name) =>
        checkResolved({
          ecosystem: 'nuget',
          name,
          ...(stated ? { requirement: fill(stated) } : { note: 'Directory.Packages.props sets its version' }),
          ...(sources && { registries: sources, fallsBack: !properties.has('restoresources') }),
        }),
      );
    });
}

export const projectFile: ManifestReader = {
  kind: '.csproj',
  recognises: (fileName) => /\.(?:(?:cs|fs|vb)proj|props|targets)$/.test(fileName),
  read,
};
