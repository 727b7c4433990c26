import type { Constraint, SearchPackagesRequest } from '@devtools/contracts/registry';
import { DevtoolsError } from '@devtools/platform/errors';
import type { Ecosystem } from '../ecosystems/ecosystem.ts';
import { ecosystems } from '../ecosystems/index.ts';
import { type Dependency, takenFrom } from '../manifests/dependency.ts';
import type { Question } from './look-up.ts';

const MAX_PACKAGES = 2_000;
const MAX_QUERY_LENGTH = 2_000;

export function ecosystemNamed(id: string): Ecosystem {
  const ecosystem = ecosystems.find((candidate) => candidate.id === id);
  if (!ecosystem) throw new DevtoolsError('invalid_argument', `There is no ecosystem "${id}".`);
  return ecosystem;
}

export function checkCount(count: number): void {
  if (count > MAX_PACKAGES) {
    throw new DevtoolsError(
      'invalid_argument',
      `One call checks at most ${MAX_PACKAGES} packages, and this has ${count}. Split it.`,
    );
  }
}

/** A caller's registry applies to whatever does not name its own. A bare host is an OCI registry. */
export function atRegistry(dependency: Dependency, url: string): Dependency {
  if (!url || dependency.registries?.length) return dependency;
  return { ...dependency, registries: [url.includes('://') ? url : `oci://${url}`] };
}

/** A constraint goes by the whole name or, as for a Swift repository or a Maven artifact, by its last part. */
function constraintOn(
  name: string,
  constraints: ReadonlyMap<string, Constraint>,
  { id }: Ecosystem,
): Constraint | undefined {
  const whole = name.toLowerCase();
  const last = /^(?:swift|java-)/.test(id) ? whole.split(/[/:]/).at(-1) : whole;
  return constraints.get(whole) ?? constraints.get(last ?? whole);
}

export function questionsOf(request: SearchPackagesRequest): Question[] {
  const { packages, registryUrl, includeDetails } = request;
  const ecosystem = ecosystemNamed(request.ecosystem);
  checkCount(packages.length);
  if (packages.some(({ name, requirement }) => name.length + requirement.length > MAX_QUERY_LENGTH)) {
    throw new DevtoolsError(
      'invalid_argument',
      `A package's name and version may have ${MAX_QUERY_LENGTH} characters. For a whole manifest, use check_dependencies.`,
    );
  }

  const constraints = new Map(
    Object.entries(request.constraints).map(([name, constraint]) => [name.toLowerCase(), constraint]),
  );
  const dependencies: Dependency[] = [
    ...ecosystem.readQueries(packages.filter(({ origin }) => !origin)),
    ...packages
      .filter(({ origin }) => origin)
      .map(({ name, origin }) => ({ ecosystem: ecosystem.id, name, skipReason: takenFrom(origin) })),
  ];
  return dependencies.map((dependency) => {
    const constraint = constraintOn(dependency.name, constraints, ecosystem);
    return {
      dependency: constraint?.exclude
        ? { ...dependency, skipReason: 'excluded by constraints' }
        : atRegistry(dependency, registryUrl),
      ecosystem: ecosystemNamed(dependency.ecosystem),
      majorVersion: constraint?.majorVersion,
      includeDetails,
    };
  });
}
