import type { Dependency, ManifestReader, Query } from '../manifests/dependency.ts';
import type { RegistryConfig } from '../upstream/config.ts';
import type { Endpoint } from '../upstream/endpoint.ts';
import type { Format } from '../upstream/format.ts';
import type { Details, Listing, Release } from '../upstream/listing.ts';
import type { Versioning } from '../versioning/versioning.ts';

/** The parts of an answer that only some ecosystems have. */
interface Extras {
  latestVersion?: string;
  sha?: string;
  digest?: string;
  nextMajor?: string;
}

/** How to ask one kind of registry. */
export interface Source {
  /** Names go into URLs, so only those that match are asked about. */
  namePattern: RegExp;
  /** How a name is written, for the message about one that does not match. */
  nameExample: string;
  /** The registries that everyone uses. A manifest that names one of them gets the configured ones instead. */
  publicUrls: readonly string[];
  /** The registries that the operator chose for a package; with none, the first public one serves. */
  configuredUrls(name: string, config: RegistryConfig): readonly (string | undefined)[];
  /** Whether a configured address is the operator's own choice, which it is unless this says otherwise. */
  isTrusted?(url: string, config: RegistryConfig): boolean;
  /** A login that is kept outside `registries:`. */
  authorization?(url: string, config: RegistryConfig): string | undefined;
  /** The formats whose documents can be large enough to be worth a worker. */
  formats: Format<unknown>[];
  /** Undefined when the registry does not have the package. */
  list(endpoint: Endpoint, dependency: Dependency, wants: { dates: boolean }): Promise<Listing | undefined>;
  /** For registries whose listing has no dates. */
  publishedAt?(endpoint: Endpoint, name: string, version: string): Promise<string | undefined>;
  /** For registries whose listing has no description. */
  details?(endpoint: Endpoint, name: string, version: string): Promise<Details | undefined>;
  extras?(endpoint: Endpoint, dependency: Dependency, latest: Release, listing: Listing): Promise<Extras> | Extras;
}

export interface Ecosystem {
  /** Also the name of its folder. */
  id: string;
  /** What results call its registry. */
  registry: string;
  /** Its name in OSV, if it is covered there. */
  osv?: string;
  /** For where OSV knows a package by one spelling only. */
  osvName?(name: string): string;
  versioning: Versioning;
  source: Source;
  manifests: ManifestReader[];
  readQueries(queries: Query[]): Dependency[];
}
