import { create } from '@bufbuild/protobuf';
import { type PackageReport, PackageReportSchema } from '@devtools/contracts/registry';
import { DevtoolsError } from '@devtools/platform/errors';
import { HOUR_MS } from '@devtools/platform/units';
import type { Subject } from '../advisories/osv.ts';
import type { Ecosystem } from '../ecosystems/ecosystem.ts';
import type { Dependency } from '../manifests/dependency.ts';
import type { Details } from '../upstream/listing.ts';
import { chooseOnce } from './choose-once.ts';
import { choose, updateType } from './choose.ts';
import { chooseWithCooldown, type CooledChoice } from './cooldown.ts';
import { findListing, type Found, type LookUpContext } from './find-listing.ts';
import { deprecationOf, listingNotes, notesOn } from './remarks.ts';

const MAX_DESCRIPTION_LENGTH = 300;

export interface Question {
  dependency: Dependency;
  ecosystem: Ecosystem;
  majorVersion?: number;
  includeDetails: boolean;
}

export interface Finding {
  report: PackageReport;
  /** What to ask OSV about. */
  subject?: Subject;
}

function chooseFor(
  { dependency, ecosystem, majorVersion }: Question,
  { endpoint, listing }: Found,
  hours: number,
): CooledChoice | Promise<CooledChoice> {
  const wish = { requirement: dependency.requirement, majorVersion };
  if (hours === 0) return chooseOnce(ecosystem.versioning, listing, wish);
  return chooseWithCooldown(listing, {
    cutoff: Date.now() - hours * HOUR_MS,
    choose: (remaining) => choose(ecosystem.versioning, remaining, wish),
    publishedAt: async ({ version, publishedAt }) =>
      publishedAt ?? ecosystem.source.publishedAt?.(endpoint, dependency.name, version),
  });
}

async function detailsOf(
  { dependency: { name }, ecosystem: { source } }: Question,
  { endpoint, listing }: Found,
  version: string,
): Promise<Details> {
  const details = { ...listing.details, ...(await source.details?.(endpoint, name, version)) };
  const listedDate = listing.releases.find((release) => release.version === version)?.publishedAt;
  return {
    ...details,
    description: details.description?.replaceAll(/\s+/g, ' ').slice(0, MAX_DESCRIPTION_LENGTH),
    publishedAt: listedDate ?? details.publishedAt ?? (await source.publishedAt?.(endpoint, name, version)),
  };
}

/** The version is the answer, so losing something that only goes with it costs a note and no more. */
async function optional<T>(what: string, notes: string[], load: () => T): Promise<Awaited<T> | undefined> {
  try {
    return await load();
  } catch (error) {
    if (!(error instanceof DevtoolsError)) throw error;
    notes.push(`${what} could not be read: ${error.message}`);
    return undefined;
  }
}

async function answer(question: Question, context: LookUpContext): Promise<Finding> {
  const { dependency, ecosystem, includeDetails } = question;
  const { versioning, source } = ecosystem;
  const hours = context.upstreams.config.settings.PACKAGE_COOLDOWN_HOURS;
  const found = await findListing(dependency, source, { ...context, dates: includeDetails || hours > 0 });
  const choice = await chooseFor(question, found, hours);
  const { latest, inRange, requirement } = choice;
  if (!latest) throw new DevtoolsError('not_found', whyNone(question));

  const notes = notesOn(dependency, choice);
  const [extras, details] = await Promise.all([
    optional('digests and later majors', notes, () =>
      source.extras?.(found.endpoint, dependency, latest, found.listing),
    ),
    includeDetails ? optional('details', notes, () => detailsOf(question, found, latest.version)) : undefined,
  ]);

  const floor = requirement?.floor;
  const { address } = found.endpoint;
  return {
    report: create(PackageReportSchema, {
      ...identityOf(question),
      currentVersion: floor ?? dependency.requirement,
      latestVersion: latest.version,
      latestInRange: inRange?.version,
      updateType: floor && updateType(versioning, floor, latest.version),
      deprecated: deprecationOf(versioning, found.listing, choice),
      notes: [...notes, ...listingNotes(found)],
      details,
      ...extras,
    }),
    subject: {
      ecosystem,
      name: found.listing.name ?? dependency.name,
      version: versionToJudge(question, choice) ?? '',
      assumed: !requirement?.pinned,
      address,
    },
  };
}

/** What an install would take at the oldest. Undefined when something that could not be read decides that. */
function versionToJudge(
  { dependency, ecosystem }: Question,
  { requirement, inRange, latest }: CooledChoice,
): string | undefined {
  if (!requirement) return (dependency.requirement ?? dependency.note) ? undefined : latest?.version;
  const movesOn = ecosystem.versioning.floats && !requirement.pinned;
  return (movesOn ? undefined : requirement.floor) ?? inRange?.version;
}

function whyNone({ dependency, majorVersion }: Question): string {
  if (majorVersion !== undefined) return `exists, but has no version ${majorVersion}`;
  return dependency.requirement
    ? `exists, but has no version like ${dependency.requirement}`
    : 'exists, but has no numbered version';
}

function identityOf({ dependency, ecosystem }: Question): { ecosystem: string; name: string; registry: string } {
  return { ecosystem: ecosystem.id, name: dependency.name, registry: ecosystem.registry };
}

function skipped(question: Question, skipReason: string): Finding {
  const currentVersion = question.dependency.requirement;
  return { report: create(PackageReportSchema, { ...identityOf(question), currentVersion, skipReason }) };
}

function reasonOf({ code, message, retryAfterMs }: DevtoolsError): string {
  if (retryAfterMs !== undefined) return `${message} Try again in ${Math.ceil(retryAfterMs / 1000)} s.`;
  return code === 'permission_denied' && message.endsWith('access denied.')
    ? `${message} Check its login in config.yaml or .npmrc.`
    : message;
}

/** One package's failure stays with that package. */
export async function lookUp(question: Question, context: LookUpContext): Promise<Finding> {
  if (question.dependency.skipReason) return skipped(question, question.dependency.skipReason);
  try {
    return await answer(question, context);
  } catch (error) {
    if (context.signal.aborted)
      return skipped(question, 'time ran out; ask again, and what was fetched so far will be reused');
    if (error instanceof DevtoolsError) return skipped(question, reasonOf(error));
    throw error;
  }
}
