import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { tagSet } from './tags.ts';
import { TreeBuilder } from './tree-builder.ts';
import type { Element } from './tree.ts';

const KEPT_ATTRIBUTES = tagSet(`
  id class href src srcset alt alttext name role hidden aria-hidden aria-level style type checked value start colspan
  rowspan width height lang data-lang data-language data-src itemprop itemtype property content encoding display
  action http-equiv`);
const SELF_CLOSING_ROOTS = tagSet('svg math');

/**
 * Parses HTML into a tree without scripts, styles, drawings and comments. Time and memory are linear in the input,
 * however it nests: htmlparser2's own tree builder is quadratic in depth, so only its tokenizer is used.
 */
export function parseHtml(html: string): Element {
  const reader = new TokenReader(html);
  // Decoding entities afterwards lets the tokenizer skip ahead, and spares everything that is dropped.
  const tokenizer = new Tokenizer({ decodeEntities: false }, reader);
  tokenizer.write(html);
  tokenizer.end();
  return reader.builder.root;
}

class TokenReader implements TokenizerCallbacks {
  readonly builder = new TreeBuilder();
  private tag = '';
  private element: Element | undefined;
  private attributes: Record<string, string> | undefined;
  private attributeName = '';
  private attributeValue = '';

  constructor(private readonly html: string) {}

  ontext(start: number, end: number): void {
    if (!this.builder.isReading) return;
    const text = this.html.slice(start, end);
    this.builder.text(text.includes('&') ? decodeHTML(text) : text);
  }

  onopentagname(start: number, end: number): void {
    this.tag = this.html.slice(start, end).toLowerCase();
    const element = this.builder.open(this.tag);
    this.element = this.builder.isReading ? element : undefined;
    this.attributes = undefined;
  }

  onattribname(start: number, end: number): void {
    const name = this.element ? this.html.slice(start, end).toLowerCase() : '';
    this.attributeName = KEPT_ATTRIBUTES.has(name) ? name : '';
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

  onselfclosingtag(): void {
    // HTML ignores the slash, but XHTML means it, and an open `<a name="x"/>` would swallow what follows.
    if (SELF_CLOSING_ROOTS.has(this.tag) || this.tag === 'a' || !this.builder.isReading) this.builder.close(this.tag);
  }

  onclosetag(start: number, end: number): void {
    this.builder.close(this.html.slice(start, end).toLowerCase());
  }

  isInForeignContext(): boolean {
    return this.builder.isInDrawing;
  }

  onopentagend(): void {}
  onattribentity(): void {}
  ontextentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}
}
