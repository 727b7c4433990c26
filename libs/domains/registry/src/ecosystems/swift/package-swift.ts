import { type Dependency, type ManifestReader, takenFrom, unresolved } from '../../manifests/dependency.ts';
import { withoutComments } from '../../manifests/source-text.ts';

const PACKAGE = /\.package\s*\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)/g;
const CONSTANT = /\b(?:let|var)\s+(\w+)\s*(?::\s*[\w.]+\s*)?=\s*("[^"\n]*")/g;
const REPOSITORY = /^(?:(https?):\/\/|ssh:\/\/)?(?:[^@/]+@)?([\w.-]+\.[\w-]+|localhost)(:\d+)?[:/](.+?)(?:\.git)?\/?$/;

/** Names a package by its host and path, as advisories do. A bare `owner/repo` is on GitHub. */
export function swiftDependency(url: string, requirement?: string): Dependency {
  const full = /^[\w-]+\/[\w.-]+$/.test(url) ? `github.com/${url}` : url;
  const [, scheme, host, port = '', path] = REPOSITORY.exec(full) ?? [];
  if (!host) return { ecosystem: 'swift', name: url, skipReason: 'not the URL of a git repository' };

  // An SSH port says nothing of where HTTPS listens.
  const authority = host.toLowerCase() + (url.startsWith('ssh:') ? '' : port);
  const dependency = {
    ecosystem: 'swift',
    name: `${authority}/${path}`,
    registries: [`${scheme ?? 'https'}://${authority}/`],
  };
  const moving = /^\.?(branch|revision)\b/.exec(requirement ?? '')?.[1];
  return moving ? { ...dependency, note: `follows a ${moving}` } : { ...dependency, requirement };
}

function readPackage(argumentList: string): Dependency {
  const [, label, location, rest = ''] =
    /\b(url|path|id)\s*:\s*"([^"\\]*)"\s*(?:,([^]*))?$/.exec(argumentList.trim()) ?? [];
  if (location === undefined)
    return { ecosystem: 'swift', name: argumentList.trim(), skipReason: unresolved('its URL') };
  if (label === 'id')
    return { ecosystem: 'swift', name: location, skipReason: 'Swift package registries are not supported' };
  if (label === 'path' || /^(?:[./]|file:)/.test(location)) {
    return { ecosystem: 'swift', name: location, skipReason: takenFrom('a local path') };
  }
  return swiftDependency(
    location,
    rest
      .replace(/,\s*traits\s*:[^]*/, '')
      .replaceAll(/\s+/g, ' ')
      .trim(),
  );
}

function read(text: string): Dependency[] {
  const code = withoutComments(text, 'c');
  const constants = new Map([...code.matchAll(CONSTANT)].map(([, name, value]) => [name, value]));
  return [...code.matchAll(PACKAGE)].map(([, argumentList = '']) =>
    readPackage(argumentList.replaceAll(/"[^"\n]*"|\b\w+\b(?!\s*[:(])/g, (word) => constants.get(word) ?? word)),
  );
}

export const packageSwift: ManifestReader = {
  kind: 'Package.swift',
  recognises: (fileName) => /^package(?:@swift-[\d.]+)?\.swift$/.test(fileName),
  read,
};
