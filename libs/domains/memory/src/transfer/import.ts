import type { ImportResponse } from '@devtools/contracts/memory';
import { DevtoolsError } from '@devtools/platform/errors';
import { MEGABYTE } from '@devtools/platform/units';
import { addEntities, addRelations, ALREADY_THERE, type Added } from '../graph/add.ts';
import type { Address } from '../graph/address.ts';
import type { Edit } from '../graph/edit.ts';
import { entitiesByName } from '../graph/entities.ts';
import { cleanRelation, problemWithRelation, type NewEntity, type NewRelation } from '../graph/facts.ts';
import type { Graphs, Writer } from '../graph/graphs.ts';
import type { Plain } from '../graph/rows.ts';
import { parseLine, type ParsedRecord } from './format.ts';
import { splitLines } from './lines.ts';

/** As many as a block of postings holds, so that a first import writes each block once. */
const BATCH_LINES = 4096;
const BATCH_BYTES = 4 * MEGABYTE;
const MAX_BYTES = 1024 ** 3;
const MAX_EARLY_RELATIONS = 500_000;
const MAX_PROBLEMS_LISTED = 100;
/** For the end of a relation that the file never describes, as server-memory allows. */
const PLACEHOLDER_TYPE = 'unknown';

type Report = Plain<ImportResponse>;

/**
 * Merges a stream of JSON Lines into a namespace. Each batch is a transaction, so that others can work in between,
 * and an import that was cut off is finished by running it again.
 */
export class Importer {
  private readonly report: Report = { entities: 0, observations: 0, relations: 0, problemCount: 0, problems: [] };
  private entities: NewEntity[] = [];
  private relations: NewRelation[] = [];
  /** Relations that came before one of their ends. */
  private readonly early: NewRelation[] = [];

  constructor(
    private readonly graphs: Graphs,
    private readonly address: Address,
    private readonly writer: Writer,
  ) {}

  async run(chunks: AsyncIterable<Uint8Array>): Promise<Report> {
    let number = 0;
    let bytes = 0;
    let flushedBytes = 0;
    for await (const line of splitLines(chunks)) {
      number++;
      // Only an admin is trusted to say that someone else wrote a fact.
      for (const record of parseLine(line, this.writer.caller.admin)) this.take(record, number);
      bytes += line.length + 1;
      if (this.entities.length + this.relations.length < BATCH_LINES && bytes - flushedBytes < BATCH_BYTES) continue;
      await this.flush();
      flushedBytes = bytes;
      if (bytes > MAX_BYTES || this.early.length > MAX_EARLY_RELATIONS) throw tooLarge(number);
    }
    await this.flush();
    while (this.early.length > 0) await this.addWithPlaceholders(this.early.splice(0, BATCH_LINES));
    return this.report;
  }

  private take(parsed: ParsedRecord, number: number): void {
    const relation = parsed.relation && cleanRelation(parsed.relation);
    const problem = parsed.problem ?? (relation && problemWithRelation(relation));
    if (problem) this.complain(`line ${number}`, problem);
    else if (relation) this.relations.push(relation);
    if (parsed.entity) this.entities.push(parsed.entity);
  }

  private async flush(): Promise<void> {
    const { entities, relations } = this;
    [this.entities, this.relations] = [[], []];
    if (entities.length + relations.length === 0) return;
    await this.write(async (edit) => {
      const added = await addEntities(edit, entities);
      const missing = await missingEnds(edit, relations);
      const ready: NewRelation[] = [];
      for (const relation of relations) {
        (missing.has(relation.from) || missing.has(relation.to) ? this.early : ready).push(relation);
      }
      return { ...added, ...(await addRelations(edit, ready)) };
    });
  }

  private async addWithPlaceholders(relations: NewRelation[]): Promise<void> {
    await this.write(async (edit) => {
      const names = [...(await missingEnds(edit, relations))];
      for (const name of names) {
        this.complain(name, `only a relation names it, so it was added with the type "${PLACEHOLDER_TYPE}"`);
      }
      const placeholders = names.map((name) => ({ name, type: PLACEHOLDER_TYPE, observations: [] }));
      return { ...(await addEntities(edit, placeholders)), ...(await addRelations(edit, relations)) };
    });
  }

  private async write(work: (edit: Edit) => Promise<Added>): Promise<void> {
    const {
      entities = [],
      observations = [],
      relations = [],
      skipped,
    } = await this.graphs.write(this.address, this.writer, work);
    this.report.entities += entities.length;
    this.report.relations += relations.length;
    for (const entity of entities) this.report.observations += entity.observations.length;
    for (const { contents } of observations) this.report.observations += contents.length;
    for (const { item, reason } of skipped) if (reason !== ALREADY_THERE) this.complain(item, reason);
  }

  private complain(item: string, reason: string): void {
    if (++this.report.problemCount <= MAX_PROBLEMS_LISTED) this.report.problems.push({ item, reason, near: [] });
  }
}

function tooLarge(line: number): DevtoolsError {
  return new DevtoolsError(
    'resource_exhausted',
    `The import stopped at line ${line}. One file holds up to 1 GiB, and up to ${MAX_EARLY_RELATIONS} relations ` +
      'ahead of their entities. Split it, entities first; what is imported twice is kept once.',
  );
}

async function missingEnds(edit: Edit, relations: NewRelation[]): Promise<Set<string>> {
  const names = relations.flatMap(({ from, to }) => [from, to]);
  const known = await entitiesByName(edit, names);
  return new Set(names.filter((name) => !known.has(name)));
}
