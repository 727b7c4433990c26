import { codeSpan, escapeText, stripUnprintable } from './escape.ts';

/** Markup around a stretch of text. */
export interface Mark {
  opener: string;
  closer: string;
  /** A link around several blocks is written on the first one only. */
  once?: boolean;
}

interface OpenMark extends Mark {
  /** Where its opener is among the parts, once text has made it worth writing. */
  at?: number;
  spent?: boolean;
}

interface Emphasis {
  opener: number;
  closer: number;
}

const NEEDS_TIDYING = /[^ -~]| {2}/;
const PUNCTUATION = /[\p{P}\p{S}]/u;
const WORD_CHARACTER = /[^\s\p{P}\p{S}]/u;

/** Gathers the text of one block, collapsing white space as a browser does and keeping it outside of marks. */
export class InlineWriter {
  private parts: string[] = [];
  private emphases: Emphasis[] = [];
  private readonly marks: OpenMark[] = [];
  /** White space that is written only if more text follows. */
  private gap = '';
  private lastCode: { at: number; code: string } | undefined;

  get isEmpty(): boolean {
    return this.parts.length === 0;
  }

  text(source: string): void {
    const text = NEEDS_TIDYING.test(source) ? stripUnprintable(source).replace(/\s+/g, ' ') : source;
    const words = text.trim();
    if (text.startsWith(' ')) this.space();
    if (!words) return;
    this.markup(escapeText(words, this.has('[')));
    if (text.endsWith(' ')) this.space();
  }

  code(code: string): void {
    // Two spans that touch would read as one with a longer fence.
    const touching = !this.gap && this.lastCode?.at === this.parts.length - 1 && !this.hasUnwrittenMark();
    const whole = touching && this.lastCode && this.lastCode.code.length < 1000 ? this.lastCode.code + code : code;
    if (whole !== code) this.parts.pop();
    else if (touching) this.space();
    this.markup(codeSpan(whole));
    this.lastCode = { at: this.parts.length - 1, code: whole };
  }

  /** Writes finished Markdown. */
  markup(markdown: string): void {
    if (this.gap && !this.isEmpty) this.parts.push(this.gap);
    this.gap = '';
    for (const mark of this.marks) if (mark.at === undefined && !mark.spent) this.writeOpener(mark);
    this.parts.push(markdown);
  }

  space(): void {
    this.gap ||= ' ';
  }

  /** Returns false if the line is already broken. */
  lineBreak(): boolean {
    const isFirst = this.gap !== '\n';
    this.gap = '\n';
    return isFirst;
  }

  has(opener: string): boolean {
    return this.marks.some((mark) => mark.opener === opener);
  }

  open({ opener, closer, once }: Mark): void {
    this.marks.push({ opener, closer, once, at: undefined, spent: false });
  }

  close(): void {
    const mark = this.marks.pop();
    if (mark) this.writeCloser(mark);
  }

  /** Ends the block and returns it. Marks that are still open start again in the next. */
  take(): string {
    this.gap = '';
    if (this.isEmpty) return '';
    for (const mark of this.marks.toReversed()) this.writeCloser(mark);
    for (const emphasis of this.emphases) this.dropIfMisread(emphasis);
    const block = this.parts.join('');
    this.parts = [];
    this.emphases = [];
    this.lastCode = undefined;
    return block;
  }

  private hasUnwrittenMark(): boolean {
    return this.marks.some((mark) => mark.at === undefined && !mark.spent);
  }

  private writeOpener(mark: OpenMark): void {
    const last = this.parts.length - 1;
    const previous = this.emphases.at(-1);
    if (previous?.closer === last && this.parts[last] === mark.closer) {
      // `**a****b**` is misread, so the earlier emphasis carries on.
      this.parts.pop();
      this.emphases.pop();
      mark.at = previous.opener;
      return;
    }
    if (mark.opener === '[' && this.parts[last]?.endsWith('!'))
      this.parts[last] = `${this.parts[last].slice(0, -1)}\\!`;
    mark.at = this.parts.push(mark.opener) - 1;
  }

  private writeCloser(mark: OpenMark): void {
    if (mark.at === undefined) return;
    const closer = this.parts.push(mark.closer) - 1;
    if (mark.opener === mark.closer) this.emphases.push({ opener: mark.at, closer });
    mark.at = undefined;
    mark.spent = mark.once;
  }

  /** Markdown cannot start or end emphasis between punctuation and a word, and would show the asterisks. */
  private dropIfMisread({ opener, closer }: Emphasis): void {
    const before = this.characterBeside(opener, -1);
    const first = this.characterBeside(opener, 1);
    const last = this.characterBeside(closer, -1);
    const after = this.characterBeside(closer, 1);
    const cannotOpen = PUNCTUATION.test(first) && WORD_CHARACTER.test(before);
    const cannotClose = PUNCTUATION.test(last) && WORD_CHARACTER.test(after);
    if (cannotOpen || cannotClose) this.parts[opener] = this.parts[closer] = '';
  }

  /** Looks past other asterisks, which Markdown reads as one run with this marker. */
  private characterBeside(index: number, direction: 1 | -1): string {
    const isAsterisk = this.parts[index]?.startsWith('*');
    for (let at = index + direction; at >= 0 && at < this.parts.length; at += direction) {
      const part = this.parts[at] ?? '';
      if (part && !(isAsterisk && (part === '*' || part === '**'))) return part.at(direction > 0 ? 0 : -1) ?? '';
    }
    return '';
  }
}
