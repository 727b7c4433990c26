import type { Catalog, ValueKind } from './catalog.ts';
import type { Values } from './template.ts';
import { FILLER, type Word, wordSet } from './words.ts';

export interface Slot {
  name: string;
  kind: ValueKind;
  /** The words that stand beside its value, as "snapshot" does in "from snapshot nightly". */
  cues: string[];
}

/** What a value of each kind looks like when no cue points to it. */
const SHAPES: Partial<Record<ValueKind, RegExp>> = {
  number: /^\d+$/,
  version: /^v?\d+(\.\d+)*$/,
  url: /^[a-z][a-z\d+]*:\/\/\S+$/i,
  host: /^([\w.-]+@)?([a-z\d-]+(\.[a-z\d-]+)+|localhost)$/i,
  image: /^[a-z\d][\w.-]*([/:][\w.@-]+)+$/,
  path: /^(?!\w+:\/\/)(?=.*(\/|\.[a-z][a-z\d]{0,4}$))\S+$/i,
};
const NAME_LIKE = /^(?=.*\p{L}).*([\d_./:@=]|\w-\w|\p{Ll}\p{Lu})/u;
const NAMING = wordSet('named called name id');
/** In feedback, also "the namespace should be staging". */
const CORRECTING = wordSet('is to should must be');
const DETERMINERS = wordSet('a an the my our this that');
const PREPOSITIONS = wordSet('in on to from for with into as at and of using please instead');
const QUALITIES =
  wordSet(`new old current latest last first next previous same other another different whole entire own local
  remote big large small fresh existing wrong right correct incorrect bad broken slow stuck down up out back here there today
  fine good ok okay yes name names named called file files missing`);
/** Any other word that ends so is taken for a verb: "the failing pod", "my pod crashed". */
const VERB_LIKE = /^(?!(stag|test|bill|monitor|logg|market)ing$).{3,}(ing|ed)$/;

export function slotFor(name: string, { values }: Catalog): Slot {
  const { kind = 'name', cues = name.split('_').filter((part) => !NAMING.has(part)) } = values[name] ?? {};
  return { name, kind, cues: [name, ...cues].map((cue) => cue.toLowerCase()) };
}

/** Finds the values of slots in a statement. A guess could be run, so what is in doubt is left to be asked for. */
export class ValueFinder {
  readonly values: Values = {};
  private readonly used = new Set<Word>();

  constructor(
    private readonly words: Word[],
    private readonly slots: Slot[],
    private readonly context: { isFeedback: boolean; describesTool: (word: string) => boolean },
  ) {
    this.fill((slot) => words.findLast((word) => word.key?.toLowerCase() === slot.name && suits(word, slot)));
    this.fill((slot) => this.besideCue(slot, (word) => this.looksLikeValue(word, slot)));
    this.fill((slot) => this.besideCue(slot, (word, cue) => this.readsAsName(word, cue, slot)));
    this.fill((slot) => this.onlyOfItsShape(slot));
  }

  /** The words that were neither values nor their cues. */
  get unused(): Word[] {
    return this.words.filter((word) => !this.used.has(word) && !word.negated);
  }

  /** Gives the slot the one word left that can only be a value. */
  fillWithLeftover(slot: Slot): void {
    const [word, other] = this.unused.filter((candidate) => this.looksLikeValue(candidate, slot));
    if (word && !other && (word.quoted || slot.kind === 'name')) this.take(slot, word);
  }

  private fill(find: (slot: Slot) => Word | undefined): void {
    for (const slot of this.open()) {
      const word = find(slot);
      if (word) this.take(slot, word);
    }
  }

  private open(): Slot[] {
    return this.slots.filter(({ name }) => !Object.hasOwn(this.values, name));
  }

  private take({ name, kind }: Slot, word: Word): void {
    const isKeyed = word.key?.toLowerCase() === name;
    const taken = isKeyed && kind === 'text' && !word.quoted ? this.upToNextKey(word) : [word];
    const phrase = taken.map(({ raw }) => raw).join(' ');
    this.values[name] = taken.length > 1 ? phrase.slice(name.length + 1) : textOf(word, isKeyed);
    for (const each of taken) this.used.add(each);
  }

  private upToNextKey(word: Word): Word[] {
    const rest = this.words.slice(this.words.indexOf(word));
    const end = rest.findIndex((next) => next !== word && this.slots.some(({ name }) => name === next.key));
    return end < 0 ? rest : rest.slice(0, end);
  }

  private besideCue(slot: Slot, fits: (word: Word, cue: Word) => boolean): Word | undefined {
    for (const cue of this.words.filter(({ plain, negated }) => !negated && slot.cues.includes(plain))) {
      const before = PREPOSITIONS.has(cue.plain) ? undefined : this.neighbour(cue, -1);
      const word = [this.following(cue), before].find((next) => next && this.isFree(next) && fits(next, cue));
      if (!word) continue;
      this.used.add(cue);
      return word;
    }
    return undefined;
  }

  private following(cue: Word): Word | undefined {
    let word = this.neighbour(cue, 1);
    while (word && (NAMING.has(word.plain) || (this.context.isFeedback && CORRECTING.has(word.plain))))
      word = this.neighbour(word, 1);
    return word;
  }

  /** Within the clause. */
  private neighbour(word: Word, step: 1 | -1): Word | undefined {
    const other = this.words[this.words.indexOf(word) + step];
    return (step === 1 ? word : other)?.endsClause ? undefined : other;
  }

  private looksLikeValue(word: Word, { kind }: Slot): boolean {
    if (!isUsable(word)) return false;
    if (kind === 'number' || kind === 'version' || kind === 'url') return SHAPES[kind]?.test(word.text) ?? false;
    if (word.quoted) return true;
    return (
      kind !== 'text' && (word.key !== undefined || NAME_LIKE.test(word.text)) && !this.context.describesTool(word.text)
    );
  }

  /** An ordinary word is a name only where grammar says so: "called web", "the web pod", "in namespace web". */
  private readsAsName(word: Word, cue: Word, { kind }: Slot): boolean {
    if (!['name', 'image', 'host'].includes(kind) || !/^\p{L}+$/u.test(word.plain)) return false;
    if (FILLER.has(word.plain) || QUALITIES.has(word.plain)) return false;
    const before = this.neighbour(word, -1);
    const after = this.neighbour(word, 1);
    if (NAMING.has(before?.plain ?? '')) return true;
    if (VERB_LIKE.test(word.plain) || this.context.describesTool(word.text)) return false;
    if (after === cue) return DETERMINERS.has(before?.plain ?? '') && !/^an?$/.test(before?.plain ?? '');
    const mayBeVerb =
      before === cue && DETERMINERS.has(this.neighbour(cue, -1)?.plain ?? '') && word.plain.endsWith('s');
    return !mayBeVerb && (!after || PREPOSITIONS.has(after.plain));
  }

  private onlyOfItsShape({ kind }: Slot): Word | undefined {
    if (this.open().filter((slot) => slot.kind === kind).length > 1) return undefined;
    const [word, other] = this.words.filter((next) => this.isFree(next) && !next.key && SHAPES[kind]?.test(next.text));
    return other ? undefined : word;
  }

  private isFree(word: Word): boolean {
    return !this.used.has(word) && !word.negated && isUsable(word);
  }
}

/** A key that is not the slot's own is part of the value, as in the label `app=web`. */
function textOf({ key, text }: Word, isKeyed: boolean): string {
  return key && !isKeyed ? `${key}=${text}` : text;
}

/** For a word that the user plainly meant for this slot. */
export function suits(word: Word, { kind }: Slot): boolean {
  return isUsable(word) && (kind !== 'number' || /^\d+$/.test(word.text));
}

/** Quoting does not stop a program from taking a value for an option, or a terminal from obeying it. */
function isUsable({ text }: Word): boolean {
  return text !== '' && !/^-|\p{Cc}/u.test(text);
}
