import type { RecordedRequest, Reply } from '@devtools/testing';

export function packument(versions: string[], extra: object = {}) {
  return {
    'dist-tags': { latest: versions.at(-1) },
    versions: Object.fromEntries(versions.map((version) => [version, {}])),
    ...extra,
  };
}

export function mavenMetadata(versions: string[]) {
  const listed = versions.map((version) => `<version>${version}</version>`).join('');
  return `<metadata><versioning><release>${versions.at(-1)}</release><versions>${listed}</versions></versioning></metadata>`;
}

export function commit(digit: number) {
  return String(digit).repeat(39) + 'a';
}

/** Git's smart protocol, from ref names and the digits that their commits repeat. */
export function gitRefs(refs: Record<string, number>) {
  const lines = Object.entries(refs).map(([name, digit]) => `${commit(digit)} refs/${name}\n`);
  return `001e# service=git-upload-pack\n0000${lines.map((line) => (line.length + 4).toString(16).padStart(4, '0') + line).join('')}0000`;
}

/** Serves documents by their path beneath a prefix: text as it is, a function's own reply, anything else as JSON. */
export function serve(documents: Record<string, unknown>, request: RecordedRequest, prefix = '/'): Reply | undefined {
  const document = documents[decodeURIComponent(request.url.pathname).slice(prefix.length)];
  if (document === undefined || !request.url.pathname.startsWith(prefix)) return undefined;
  if (typeof document === 'function') return document(request);
  return typeof document === 'string' ? { body: document } : { json: document };
}
