import type { Advisory, ListImageTagsResponse, ListModelsResponse, PackageReport } from '@devtools/contracts/registry';
import { fitRecords } from '@devtools/plugin-sdk';

const ADVISORIES_SHOWN = 5;
/** Some packages have hundreds, and one that overflows a result by itself would be left out whole. */
const ADVISORIES_IN_DETAIL = 100;

function renderAdvisory({ id, cve, severity, summary, version, assumed, fixedIn }: Advisory): object {
  return { id, cve, severity, summary, version, assumed: assumed || undefined, fixedIn };
}

export function renderReport(report: PackageReport, detailed = false): object {
  const { name, currentVersion, latestInRange, updateType, registry, deprecated, details, skipReason } = report;
  const advisories = report.advisories.slice(0, detailed ? ADVISORIES_IN_DETAIL : ADVISORIES_SHOWN);
  const leftOut = report.advisories.length - advisories.length;
  const advice = detailed ? 'none is graver than these' : 'search_packages with includeDetails lists them';
  const notes = leftOut > 0 ? [...report.notes, `${leftOut} more advisories: ${advice}`] : report.notes;
  return {
    name,
    currentVersion,
    latestVersion: report.latestVersion || 'unknown',
    latestInRange,
    updateType,
    nextMajor: report.nextMajor,
    sha: report.sha,
    digest: report.digest,
    registry,
    deprecated,
    advisories: advisories.map(renderAdvisory),
    advisoriesNotChecked: report.advisoriesUnchecked,
    details,
    skipped: skipReason ? true : undefined,
    skipReason,
    note: notes.join('; '),
  };
}

export function renderAction(report: PackageReport, detailed = false): object {
  const [owner, repo] = report.name.split('/');
  return { owner, repo, ...renderReport(report, detailed), name: undefined, registry: undefined };
}

export function renderTags({ name, registry, tags, notes }: ListImageTagsResponse): object[] {
  return tags.map(({ tag, digest, size }, index) => {
    return { name, tag, registry, digest, size: size || undefined, note: index === 0 ? notes.join('; ') : undefined };
  });
}

export function renderModels(
  { models, note }: ListModelsResponse,
  limit: number | undefined,
  detailed: boolean,
): object {
  const records = models.slice(0, limit).map((model) => {
    const { provider, modelName, modelId, inferenceProfiles, inputModalities, outputModalities, releaseDate, status } =
      model;
    const { contextTokens, outputTokens, inputPrice, outputPrice } = model;
    const figures = Object.entries({ contextTokens, outputTokens, inputPrice, outputPrice }).filter(
      ([, figure]) => figure > 0,
    );
    const summary = {
      provider,
      modelName,
      modelId,
      inferenceProfiles,
      inputModalities,
      outputModalities,
      releaseDate,
      status,
    };
    return detailed ? { ...summary, ...Object.fromEntries(figures) } : summary;
  });
  return fitRecords(records, (kept) => {
    const leftOut = models.length - kept.length;
    const more = leftOut > 0 ? `${leftOut} more: narrow the query or raise the limit.` : '';
    return { models: kept, totalCount: models.length, note: `${note} ${more}`.trim() };
  });
}
