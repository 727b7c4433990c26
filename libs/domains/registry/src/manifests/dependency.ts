/** One package that a manifest or a caller names. */
export interface Dependency {
  ecosystem: string;
  name: string;
  /** The version or range, as written. */
  requirement?: string;
  /** Registries that the manifest or the caller names for it, to ask in place of the configured ones. */
  registries?: string[];
  /** Whether the configured registries may be asked once all of `registries` have said that they do not have it. */
  fallsBack?: boolean;
  /** Why no registry may be asked about it. */
  skipReason?: string;
  /** What the reader could not work out. */
  note?: string;
}

/** The files beside a manifest that say where its packages come from. */
export interface ManifestContext {
  npmrc?: string;
}

/** Reads one kind of manifest. Text arrives with LF line ends, and no BOM or trailing spaces; a reader throws on bad syntax. */
export interface ManifestReader {
  /** Its usual file name, for messages. */
  kind: string;
  /** The names of the file and of the folder that holds it are in lower case. */
  recognises(fileName: string, text: string, folder: string): boolean;
  read(text: string, context: ManifestContext): Dependency[];
}

/** A package as `search_packages` passes it. The name may carry the version, in the ecosystem's own notation. */
export interface Query {
  name: string;
  requirement: string;
}

export const IN_ANOTHER_FILE = 'another file: check it by itself';

export function takenFrom(origin: string): string {
  return `comes from ${origin}, not from a registry`;
}

export function unresolved(reference: string): string {
  return `could not resolve ${reference}`;
}

/** Reads queries such as `serde@1.0`, `rails ~> 7.1` and `Serilog 3.1`. */
export function readPlainQueries(ecosystem: string, queries: Query[]): Dependency[] {
  return queries.map((query) => {
    const [, name = query.name, inline] = /^(@?[^@\s]+)[@\s]\s*(.*)$/s.exec(query.name) ?? [];
    return { ecosystem, name, requirement: query.requirement || inline || undefined };
  });
}

/** A name that still holds a variable cannot be looked up. A version that does is dropped, and said to be. */
export function checkResolved(dependency: Dependency): Dependency {
  const { name, requirement, skipReason } = dependency;
  if (skipReason) return dependency;
  if (name.includes('$')) return { ...dependency, skipReason: unresolved(name) };
  if (!requirement?.includes('$')) return dependency;
  return { ...dependency, requirement: undefined, note: unresolved(`the version ${requirement}`) };
}
