// A seeded graph whose words follow Zipf's law, as those of real notes do.

const VOCABULARY_SIZE = 60_000;
const COMMONEST = 'the a to of is in service and for with user request on by database cache uses team'.split(' ');
const SYLLABLES =
  'ba con de fi gra hol is ju ker lo man nor op pre qui ras sto tur ul ven wor xi yel zon ad em tri sha'.split(' ');
const TYPES = ['service', 'person', 'project', 'decision', 'incident'];

export class GraphMaker {
  readonly vocabulary = [...COMMONEST];
  private seed = 1;

  constructor() {
    const seen = new Set<string>();
    while (seen.size < VOCABULARY_SIZE) {
      seen.add(Array.from({ length: 2 + this.below(3) }, () => SYLLABLES[this.below(SYLLABLES.length)]).join(''));
    }
    this.vocabulary.push(...seen);
  }

  below(limit: number) {
    this.seed = (this.seed * 48_271) % 2_147_483_647;
    return Math.floor((this.seed / 2_147_483_647) * limit);
  }

  word() {
    return this.vocabulary[Math.floor(VOCABULARY_SIZE ** (this.below(1e9) / 1e9)) - 1]!;
  }

  /** Ten words, and now and then an identifier. */
  observation() {
    const text = Array.from({ length: 10 }, () => this.word()).join(' ');
    return this.below(10) === 0 ? `${text} INC-${this.below(100_000)}` : text;
  }

  entity(number: number) {
    return {
      name: `${this.word()} ${this.word()} ${number}`,
      entityType: TYPES[number % TYPES.length]!,
      observations: Array.from({ length: 5 }, () => this.observation()),
    };
  }

  /** Entities of five observations, each with one relation, as JSON Lines. */
  graph(size: number) {
    const entities = Array.from({ length: size }, (_, number) => this.entity(number));
    const names = entities.map(({ name }) => name);
    const lines = [
      ...entities.map((entity) => ({ type: 'entity', ...entity })),
      ...names.map((from) => ({ type: 'relation', from, to: names[this.below(size)], relationType: 'depends_on' })),
    ];
    return { names, jsonLines: lines.map((line) => JSON.stringify(line)).join('\n') };
  }
}
