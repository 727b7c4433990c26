import { BLOCK_TAGS } from './tags.ts';
import type { Builder } from './tree-builder.ts';

/** Joined this often, the many small strings die young, and the collector never has to move them. */
const PARTS_PER_JOIN = 4096;

/** Keeps only text, with a line for each block and a tab between cells, at a fraction of a tree's cost. */
export class PlainTextBuilder implements Builder {
  isReading = true;
  readonly isInDrawing = false;
  private joined = '';
  private readonly parts: string[] = [];
  private gap = '';
  private cellsInRow = 0;

  get output(): string {
    return this.joined + this.parts.join('');
  }

  open(tag: string): undefined {
    if (tag === 'script' || tag === 'style') this.isReading = false;
    else if (tag === 'td' || tag === 'th') this.gap += this.cellsInRow++ > 0 ? '\t' : '';
    else if (tag === 'tr') [this.gap, this.cellsInRow] = ['\n', 0];
    else if (tag === 'br' || BLOCK_TAGS.has(tag)) this.gap ||= '\n';
  }

  close(): void {
    this.isReading = true;
  }

  text(text: string): void {
    if (this.gap && !text.trim()) return;
    if (this.parts.push(this.gap, text) >= PARTS_PER_JOIN) this.joined += this.parts.splice(0).join('');
    this.gap = '';
  }
}
