import type { Anchor } from '../../paging/index.ts';

/** A list item or a quote: what starts its first line, and each later one. */
interface Container {
  first: string;
  rest: string;
  started: boolean;
}

/** Deeper lists and quotes are not indented further, or output would grow with depth times length. */
const MAX_NESTING = 10;
/** A line of one character could otherwise cost its full indent many thousand times over. */
const LONG_BLOCK_LINES = 20_000;

/** Lays out finished blocks, with the prefixes of the lists and quotes around them. */
export class BlockWriter {
  output = '';
  readonly anchors: Anchor[] = [];
  private readonly containers: Container[] = [];
  private overflow = 0;
  private waitingAnchors: Anchor[] = [];
  /** No blank line comes before the next block, if it starts a list item. */
  isTight = false;

  write(block: string): void {
    const startsItem = this.overflow > 0 || this.containers.some(({ started }) => !started);
    let carried = '';
    let first = '';
    let rest = '';
    for (const container of this.containers) {
      if (container.started) carried += container.rest;
      first += container.started ? container.rest : container.first;
      rest += container.rest;
      container.started = true;
    }
    if (this.output) this.output += this.isTight && startsItem ? '\n' : `\n${carried.trimEnd()}\n`;
    this.isTight = false;
    this.placeAnchors();
    this.output += rest && block.includes('\n') ? indent(block, first, rest) : first + block;
  }

  enter(first: string, rest: string): void {
    if (this.containers.length < MAX_NESTING) this.containers.push({ first, rest, started: false });
    else this.overflow++;
  }

  leave(): void {
    if (this.overflow > 0) this.overflow--;
    else this.containers.pop();
  }

  /** Names the next block. */
  anchor(id: string): Anchor {
    const anchor = { id, start: 0 };
    this.waitingAnchors.push(anchor);
    return anchor;
  }

  private placeAnchors(): void {
    if (this.waitingAnchors.length === 0) return;
    for (const anchor of this.waitingAnchors) {
      anchor.start = this.output.length;
      this.anchors.push(anchor);
    }
    this.waitingAnchors = [];
  }
}

function indent(block: string, first: string, rest: string): string {
  const lines = block.split('\n');
  if (lines.length > LONG_BLOCK_LINES) return `${first.trimEnd()}\n\n${block}`;
  const blank = rest.trimEnd();
  return lines.map((line, index) => (line ? (index === 0 ? first : rest) + line : blank)).join('\n');
}
