import { isAriaCell } from './aria-tables.ts';
import { BLOCK_TAGS, headingLevel, IMPLIED_ENDS, tagSet, VOID_TAGS } from './tags.ts';
import { Element, type Node } from './tree.ts';

/** Far deeper than real pages go, and shallow enough to walk by recursion. */
const MAX_DEPTH = 200;
/** Past the limit, these still nest a little further, since their meaning would be lost without it. */
const DEPTH_RESERVE = 20;
const MEANINGFUL_TAGS = tagSet('a code h1 h2 h3 h4 h5 h6 li ol p pre table td th tr ul');
const UNREAD_TAGS = tagSet('script style svg iframe noembed noframes select datalist');
const DOCUMENT_TAGS = tagSet('html head body');
const TABLE_TAGS = tagSet('table thead tbody tfoot tr td th caption');

/** Takes tags and text in the order of the source. */
export interface Builder {
  /** False inside what is dropped, such as a script. */
  readonly isReading: boolean;
  readonly isInDrawing: boolean;
  /** Returns the new element, unless the tag makes none. */
  open(tag: string): Element | undefined;
  close(tag: string): void;
  text(text: string): void;
}

/** Builds a tree from tags as they come, repairing them much as a browser does, in constant time for each. */
export class TreeBuilder implements Builder {
  readonly root = new Element('body');
  /** How many elements and texts the tree holds. */
  size = 0;
  private current = this.root;
  private depth = 0;
  /** For each tag, the depths at which it is open. */
  private readonly openAt = new Map<string, number[]>();
  /** For each tag, how many were opened past the depth limit. They have no element. */
  private readonly flattened = new Map<string, number>();
  private unreadDepth = 0;

  get isReading(): boolean {
    return this.unreadDepth === 0;
  }

  get isInDrawing(): boolean {
    return !this.isReading && this.nearest('svg') > 0;
  }

  open(tag: string): Element | undefined {
    if (DOCUMENT_TAGS.has(tag)) return undefined;
    const isBlock = BLOCK_TAGS.has(tag);
    this.closeImplied(tag, isBlock);

    const isVoid = VOID_TAGS.has(tag);
    const isUnread = UNREAD_TAGS.has(tag);
    if (this.depth >= MAX_DEPTH && !isVoid && !(isUnread && this.isReading) && !this.fitsReserve(tag)) {
      this.flattened.set(tag, (this.flattened.get(tag) ?? 0) + 1);
      if (isBlock) this.breakLine();
      return undefined;
    }
    const element = new Element(tag, this.current);
    // In a cell a drawing may be the value, so it stays, without its shapes.
    if (this.isReading && (!isUnread || (tag === 'svg' && this.isInCell()))) this.append(element);
    if (isVoid) return element;

    this.current = element;
    this.depth++;
    if (isUnread && this.isReading) this.unreadDepth = this.depth;
    const depths = this.openAt.get(tag);
    if (depths) depths.push(this.depth);
    else this.openAt.set(tag, [this.depth]);
    return element;
  }

  close(tag: string): void {
    const flattened = this.depth >= MAX_DEPTH && this.flattened.get(tag);
    if (flattened) {
      this.flattened.set(tag, flattened - 1);
      if (BLOCK_TAGS.has(tag)) this.breakLine();
    } else if (tag === this.current.tag || (headingLevel(tag) && headingLevel(this.current.tag))) {
      if (this.depth > 0) this.closeFrom(this.depth);
    } else if (tag === 'br') {
      this.open(tag);
    } else {
      // A stray end tag must not end the table that it is in.
      const depth = this.nearest(tag);
      if (depth > (TABLE_TAGS.has(tag) ? this.nearest('table') - 1 : this.nearestCell())) this.closeFrom(depth);
    }
  }

  text(text: string): void {
    this.append(text);
  }

  private append(node: Node): void {
    this.size++;
    // Most elements have one child, and a first `push` reserves room for seventeen.
    if (this.current.children.length === 0) this.current.children = [node];
    else this.current.children.push(node);
  }

  private closeImplied(tag: string, isBlock: boolean): void {
    if (isBlock) {
      // No block belongs in a drawing or a drop-down list, so one that was never closed ends here.
      if (!this.isReading && !this.nearest('foreignobject')) this.closeFrom(this.unreadDepth);
      const paragraph = this.nearest('p');
      if (paragraph && paragraph > Math.max(this.nearest('button'), this.nearest('template')))
        this.closeFrom(paragraph);
      if (headingLevel(tag) && headingLevel(this.current.tag)) this.closeFrom(this.depth);
    }
    const implied = IMPLIED_ENDS.get(tag);
    if (!implied) return;
    for (const closed of implied.closes) {
      const depth = this.nearest(closed);
      if (depth && implied.within.every((boundary) => this.nearest(boundary) < depth)) this.closeFrom(depth);
    }
  }

  private closeFrom(depth: number): void {
    while (depth > 0 && this.depth >= depth) {
      this.openAt.get(this.current.tag)?.pop();
      this.current = this.current.parent ?? this.root;
      this.depth--;
    }
    if (this.depth < this.unreadDepth) this.unreadDepth = 0;
    if (this.depth < MAX_DEPTH && this.flattened.size > 0) this.flattened.clear();
  }

  private fitsReserve(tag: string): boolean {
    return this.depth < MAX_DEPTH + DEPTH_RESERVE && MEANINGFUL_TAGS.has(tag);
  }

  private breakLine(): void {
    const last = this.current.children.at(-1);
    if (typeof last === 'string') this.append(new Element('br', this.current));
  }

  /** The depth of the innermost open element with this tag, or zero. */
  private nearest(tag: string): number {
    const depths = this.openAt.get(tag);
    return depths?.length ? (depths[depths.length - 1] ?? 0) : 0;
  }

  private isInCell(): boolean {
    const { current } = this;
    return this.nearestCell() > 0 || isAriaCell(current) || isAriaCell(current.parent ?? current);
  }

  private nearestCell(): number {
    return Math.max(this.nearest('td'), this.nearest('th'));
  }
}
