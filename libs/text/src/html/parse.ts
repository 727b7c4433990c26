import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { isAriaTable, retagAriaTable } from './aria-tables.ts';
import { PlainTextBuilder } from './plain-text-builder.ts';
import { tagSet } from './tags.ts';
import { type Builder, TreeBuilder } from './tree-builder.ts';
import type { Element } from './tree.ts';

const KEPT_ATTRIBUTES = tagSet(`
  id class href src srcset alt alttext name role hidden aria-hidden aria-level style type checked value start colspan
  rowspan width height lang data-lang data-language data-src itemprop itemtype property content encoding display
  action http-equiv`);
/** Kept only where they may name an icon. */
const LABELS = tagSet('aria-label title');
const ICON_TAGS = tagSet('svg i span');
const SELF_CLOSING_ROOTS = tagSet('svg math');

/**
 * Parses HTML into a tree without scripts, styles, drawings and comments. Time and memory are linear in the input,
 * however it nests: htmlparser2's own tree builder is quadratic in depth, so only its tokenizer is used.
 */
export function parseHtml(html: string): Element {
  return parseWithin(html, Infinity).root;
}

/** Stops building once the tree has `maxNodes` elements and texts. What follows comes as plain text. */
export function parseWithin(html: string, maxNodes: number): { root: Element; rest: string } {
  const reader = new TokenReader(html, maxNodes);
  // Decoding entities afterwards lets the tokenizer skip ahead, and spares everything that is dropped.
  const tokenizer = new Tokenizer({ decodeEntities: false }, reader);
  tokenizer.write(html);
  tokenizer.end();
  return { root: reader.tree.root, rest: reader.rest.output };
}

class TokenReader implements TokenizerCallbacks {
  readonly tree = new TreeBuilder();
  readonly rest = new PlainTextBuilder();
  private builder: Builder = this.tree;
  /** Retagged only at the end, since their end tags still say `div`. */
  private readonly ariaTables: Element[] = [];
  // Text that is not yet handed on. The tokenizer splits it at every "<".
  private textStart = 0;
  private textEnd = 0;
  private tag = '';
  private element: Element | undefined;
  private attributes: Record<string, string> | undefined;
  private attributeName = '';
  private attributeValue = '';

  constructor(
    private readonly html: string,
    private readonly maxNodes: number,
  ) {}

  ontext(start: number, end: number): void {
    if (start !== this.textEnd) {
      this.endText();
      this.textStart = start;
    }
    this.textEnd = end;
  }

  onopentagname(start: number, end: number): void {
    this.endText();
    this.tag = this.html.slice(start, end).toLowerCase();
    const isOutermostDrawing = this.tag === 'svg' && this.builder.isReading;
    const element = this.builder.open(this.tag);
    this.element = this.builder.isReading || isOutermostDrawing ? element : undefined;
    this.attributes = undefined;
  }

  onattribname(start: number, end: number): void {
    const name = this.element ? this.html.slice(start, end).toLowerCase() : '';
    this.attributeName = KEPT_ATTRIBUTES.has(name) || (LABELS.has(name) && ICON_TAGS.has(this.tag)) ? name : '';
    this.attributeValue = '';
  }

  onattribdata(start: number, end: number): void {
    if (this.attributeName) this.attributeValue += this.html.slice(start, end);
  }

  onattribend(): void {
    const { element, attributeName: name, attributeValue: raw } = this;
    if (!element || !name) return;
    const value = raw.includes('&') ? decodeHTMLAttribute(raw) : raw;
    if (name === 'class') element.className ||= value;
    else if (name === 'id') element.id ||= value;
    else {
      element.attributes = this.attributes ??= {};
      this.attributes[name] ??= value;
    }
  }

  onopentagend(): void {
    if (this.element && isAriaTable(this.element)) this.ariaTables.push(this.element);
  }

  onselfclosingtag(): void {
    // HTML ignores the slash, but XHTML means it, and an open `<a name="x"/>` would swallow what follows.
    if (SELF_CLOSING_ROOTS.has(this.tag) || this.tag === 'a' || !this.builder.isReading) this.builder.close(this.tag);
  }

  onclosetag(start: number, end: number): void {
    this.endText();
    this.builder.close(this.html.slice(start, end).toLowerCase());
  }

  onend(): void {
    this.endText();
    for (const table of this.ariaTables) retagAriaTable(table);
  }

  isInForeignContext(): boolean {
    return this.builder.isInDrawing;
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}

  private endText(): void {
    const { textStart, textEnd } = this;
    this.textStart = textEnd;
    if (textEnd > textStart && this.builder.isReading) {
      const text = this.html.slice(textStart, textEnd);
      this.builder.text(text.includes('&') ? decodeHTML(text) : text);
    }
    if (this.tree.size >= this.maxNodes && this.builder.isReading) this.builder = this.rest;
  }
}
