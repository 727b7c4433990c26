import { create } from '@bufbuild/protobuf';
import { type Advisory, AdvisorySchema } from '@devtools/contracts/registry';
import { digestOf } from '@devtools/platform/call';
import { DevtoolsError } from '@devtools/platform/errors';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { Ecosystem } from '../ecosystems/ecosystem.ts';
import { listOf, optionalText } from '../parsing/schemas.ts';
import type { Endpoint, Send } from '../upstream/endpoint.ts';
import type { Format } from '../upstream/format.ts';
import type { Address } from '../upstream/locate.ts';
import { distinctByGravity, packageKey, readVulnerability, spanHolding, type Vulnerability } from './vulnerability.ts';

const BATCH_SIZE = 1_000;
const MAX_PAGES = 10;
const CONCURRENT_RECORDS = 32;

/** A version to judge. */
export interface Subject {
  ecosystem: Ecosystem;
  name: string;
  /** Empty when it is not known. */
  version: string;
  assumed: boolean;
  /** Where the package was found. */
  address: Address;
}

interface Query {
  package: { ecosystem?: string; name: string };
  version?: string;
  page_token?: string;
}

const batchReply = z.object({
  results: z.array(
    z.object({ vulns: listOf(z.object({ id: z.string().regex(/^\w[\w:.-]*$/) })), next_page_token: optionalText }),
  ),
});
const record: Format<Vulnerability> = { id: 'osv-record', parse: (text) => readVulnerability(JSON.parse(text)) };

/** OSV cannot order an action's tags, so all of an action's advisories are fetched and judged here. */
function isJudgedHere({ ecosystem }: Subject): boolean {
  return ecosystem.versioning.floats === true;
}

function queryFor(subject: Subject): Query {
  const { ecosystem, name, version } = subject;
  return {
    package: { ecosystem: ecosystem.osv, name: ecosystem.osvName?.(name) ?? name },
    version: isJudgedHere(subject) ? undefined : version.replace(/^v(?=\d)/, ''),
  };
}

async function idsFor(queries: Query[], send: Send, pagesLeft = MAX_PAGES): Promise<string[][]> {
  const reply = await send('v1/querybatch', { json: { queries }, retries: 1 });
  // Results match queries by position alone.
  const { results } = reply.requireOk().json(batchReply.refine((body) => body.results.length === queries.length));

  return Promise.all(
    results.map(async ({ vulns, next_page_token: page_token }, index) => {
      const query = queries[index];
      const more =
        page_token && query && pagesLeft > 1 ? await idsFor([{ ...query, page_token }], send, pagesLeft - 1) : [];
      return [...vulns.map(({ id }) => id), ...more.flat()];
    }),
  );
}

function advisoriesOn(subject: Subject, vulnerabilities: Vulnerability[]): Advisory[] {
  const { ecosystem, name, version, assumed } = subject;
  function spanOf(vulnerability: Vulnerability): ReturnType<typeof spanHolding> {
    return spanHolding(vulnerability, packageKey(ecosystem.osv ?? '', name), version, ecosystem.versioning);
  }

  return distinctByGravity(isJudgedHere(subject) ? vulnerabilities.filter(spanOf) : vulnerabilities).map(
    (vulnerability) => {
      const { id, aliases, summary, severity } = vulnerability;
      const fixed = spanOf(vulnerability)?.fixed;
      const fixedIn = version.startsWith('v') ? fixed?.replace(/^v?/, 'v') : fixed;
      const cve = aliases.find((alias) => alias.startsWith('CVE-'));
      return create(AdvisorySchema, { id, cve, summary, severity, version, assumed, fixedIn });
    },
  );
}

/** An advisory whose record cannot be had is still worth its id, unless the record is what decides whether it applies. */
async function readRecord(osv: Endpoint, id: string, subject: Subject): Promise<Vulnerability> {
  const vulnerability = await osv.read(`v1/vulns/${id}`, record).catch((error: unknown) => {
    if (isJudgedHere(subject) || !(error instanceof DevtoolsError)) throw error;
  });
  return vulnerability ?? readVulnerability({ id, summary: 'details unavailable, so a fix may exist' });
}

/** The advisories on each subject, in the subjects' order. */
export async function findAdvisories(osv: Endpoint, subjects: Subject[]): Promise<Advisory[][]> {
  const ids: string[][] = [];
  for (let start = 0; start < subjects.length; start += BATCH_SIZE) {
    const queries = subjects.slice(start, start + BATCH_SIZE).map(queryFor);
    ids.push(...((await osv.remember(digestOf(JSON.stringify(queries)), (send) => idsFor(queries, send))) ?? []));
  }

  const limit = pLimit(CONCURRENT_RECORDS);
  return Promise.all(
    subjects.map(async (subject, index) =>
      advisoriesOn(subject, await limit.map(ids[index] ?? [], (id) => readRecord(osv, id, subject))),
    ),
  );
}
