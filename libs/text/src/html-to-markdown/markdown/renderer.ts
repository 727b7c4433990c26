import { BLOCK_TAGS, type Element, find, headingLevel, type Node, textOf } from '../../html/index.ts';
import type { Anchor } from '../../paging/index.ts';
import type { Addresses } from './addresses.ts';
import { BlockWriter } from './block-writer.ts';
import { codeBlock, isCodeBlock } from './code-block.ts';
import { imageMarkdown, mathMarkdown } from './embeds.ts';
import { escapeLineStart, stripUnprintable } from './escape.ts';
import { iconText } from './icons.ts';
import { InlineWriter, type Mark } from './inline-writer.ts';
import { isSignature, MARKS, standsApart, STRONG } from './presentation.ts';
import { labelledCells, pipeTable } from './table.ts';

/** A heading or a table cell is one line, so blocks inside it only part words or break that line. */
type Line = 'heading' | 'cell';

/** Walks a tree once and writes it as GitHub-flavoured Markdown. */
export class Renderer {
  readonly blocks = new BlockWriter();
  private inline = new InlineWriter();
  private line: Line | undefined;
  /** The number of the next item, in an ordered list. */
  private itemNumber: number | undefined;
  /** The anchors of terms, which run on to the end of their definition. */
  private terms: Anchor[] = [];

  constructor(private readonly addresses: Addresses) {}

  render(nodes: Node[]): void {
    for (const node of nodes) {
      if (typeof node === 'string') this.inline.text(node);
      else if (!node.removed) this.element(node);
    }
  }

  endBlock(): void {
    if (this.line === 'cell') this.inline.lineBreak();
    else if (this.line) this.inline.space();
    else {
      const text = this.inline.take();
      if (!text) return;
      this.blocks.write(
        text.includes('\n') ? text.split('\n').map(escapeLineStart).join('  \n') : escapeLineStart(text),
      );
    }
  }

  private element(element: Element): void {
    const { tag } = element;
    const isBlock = BLOCK_TAGS.has(tag);
    if (isBlock) this.endBlock();
    const id = element.id || (tag === 'a' && element.attributes.name);
    const anchor = id ? this.blocks.anchor(id) : undefined;
    if (!isBlock) return standsApart(element) ? this.spaced(element) : this.inlineElement(element);

    const start = this.blocks.output.length;
    if (this.line) this.blockInLine(element);
    else this.block(element);
    this.endBlock();
    if (anchor && tag === 'dt') this.terms.push(anchor);
    else if (anchor && tag !== 'p' && !this.line && this.blocks.output.length > start)
      anchor.end = this.blocks.output.length;
  }

  private block(element: Element): void {
    const { tag } = element;
    const level =
      headingLevel(tag) ||
      (element.attributes.role === 'heading' && Math.min(Number(element.attributes['aria-level']) || 2, 6));
    if (level) this.heading(element, level);
    else if (tag === 'pre' || isCodeBlock(element)) this.write(codeBlock(element));
    else if (tag === 'ul' || tag === 'ol' || tag === 'menu') this.list(element);
    else if (tag === 'li') this.item(element);
    else if (tag === 'blockquote') this.contained(element, '> ', '> ');
    else if (tag === 'table') this.table(element);
    else if (tag === 'hr') this.write('***');
    else if (tag === 'dd') this.definition(element);
    else if (isSignature(element)) this.codeSpan(element);
    else this.render(element.children);
  }

  private blockInLine(element: Element): void {
    if (element.tag === 'pre') this.codeSpan(element);
    else this.render(element.children);
  }

  private inlineElement(element: Element): void {
    switch (element.tag) {
      case 'a':
        return this.link(element);
      case 'code':
      case 'kbd':
      case 'samp':
      case 'tt':
        return this.code(element);
      case 'br':
        if (this.line || !this.inline.lineBreak()) this.endBlock();
        return;
      case 'img':
        return this.markup(imageMarkdown(element, this.addresses));
      case 'input':
        return this.checkbox(element);
      case 'math':
        return this.math(element);
      default:
        return this.marked(element, MARKS.get(element.tag));
    }
  }

  private spaced(element: Element): void {
    this.inline.space();
    this.inlineElement(element);
    this.inline.space();
  }

  private marked(element: Element, mark: Mark | undefined): void {
    const isFootnote = element.tag === 'sup' && element.linkChars > 0;
    const isRedundant = mark === STRONG && this.line === 'heading';
    if (!mark || isFootnote || isRedundant || this.inline.has(mark.opener)) return this.render(element.children);
    this.inline.open(mark);
    this.render(element.children);
    this.inline.close();
  }

  private link(element: Element): void {
    const address = this.addresses.link(element.attributes.href);
    if (address && !this.inline.has('[') && element.chars === address.length && textOf(element) === address) {
      return this.markup(`<${address}>`);
    }
    this.marked(element, address ? { opener: '[', closer: `](${address})`, once: true } : undefined);
  }

  private code(element: Element): void {
    if (!this.line && isCodeBlock(element)) {
      this.endBlock();
      return this.write(codeBlock(element));
    }
    if (!this.line && element.children.length > 0 && find(element, ({ tag }) => tag === 'pre'))
      return this.render(element.children);
    const link = element.linkChars === element.chars && find(element, ({ tag }) => tag === 'a');
    const address =
      link && link.chars === element.chars && !this.inline.has('[') && this.addresses.link(link.attributes.href);
    if (address) this.inline.open({ opener: '[', closer: `](${address})` });
    this.codeSpan(element);
    if (address) this.inline.close();
  }

  private codeSpan(element: Element): void {
    const code = stripUnprintable(textOf(element));
    const [first] = element.children;
    const last = element.children.at(-1);
    if (typeof first === 'string' && /^\s/.test(first)) this.inline.space();
    if (code) this.inline.code(code);
    if (typeof last === 'string' && /\s/.test(last.slice(-1))) this.inline.space();
  }

  private checkbox({ attributes }: Element): void {
    if (attributes.type !== 'checkbox') return;
    this.markup(attributes.checked === undefined ? '[ ]' : '[x]');
    this.inline.space();
  }

  private math(element: Element): void {
    const tex = mathMarkdown(element);
    if (tex) this.markup(tex);
    else this.render(element.children);
  }

  private heading(element: Element, level: number): void {
    this.line = 'heading';
    this.render(element.children);
    this.line = undefined;
    const title = this.inline.take();
    if (title) this.write(`${'#'.repeat(level)} ${title.replace(/ #(?=#*$)/, ' \\#')}`);
  }

  private list(element: Element): void {
    const outer = this.itemNumber;
    const start = Number.parseInt(element.attributes.start ?? '', 10);
    const first = start >= 0 ? start : 1;
    this.itemNumber = element.tag === 'ol' ? first : undefined;
    // Only a list that starts at 1 may follow a line of text directly.
    if (element.parent?.tag === 'li' && (this.itemNumber ?? 1) === 1) this.blocks.isTight = true;
    // Editors often put a sublist beside its item instead of inside it.
    const isSublist = this.blocks.isTight && (element.parent?.tag === 'ul' || element.parent?.tag === 'ol');
    const indent = outer === undefined ? '  ' : '    ';
    if (isSublist) this.contained(element, indent, indent);
    else this.render(element.children);
    this.itemNumber = outer;
    this.blocks.isTight = false;
  }

  private item(element: Element): void {
    if (this.itemNumber !== undefined) this.itemNumber = Number(element.attributes.value) || this.itemNumber;
    const marker = this.itemNumber === undefined ? '- ' : `${this.itemNumber++}. `;
    const start = this.blocks.output.length;
    this.contained(element, marker, ' '.repeat(marker.length));
    if (this.blocks.output.length > start) this.blocks.isTight = true;
  }

  private contained(element: Element, first: string, rest: string): void {
    this.blocks.enter(first, rest);
    this.render(element.children);
    this.endBlock();
    this.blocks.leave();
  }

  private definition(element: Element): void {
    const { terms } = this;
    this.terms = [];
    this.render(element.children);
    this.endBlock();
    for (const term of terms) term.end = this.blocks.output.length;
  }

  private table(element: Element): void {
    const rows = pipeTable(element, (cell) => this.cell(cell));
    const cells = rows === undefined ? labelledCells(element) : [];
    if (!cells) return this.render(element.children);
    this.render(element.children.filter((child) => typeof child !== 'string' && child.tag === 'caption'));
    this.write(rows ?? '');
    for (const [header, cell] of cells) this.labelled(cell, textOf(header));
  }

  private labelled(cell: Element, label: string): void {
    if (label) {
      this.inline.open(STRONG);
      this.inline.text(`${label}:`);
      this.inline.close();
      this.inline.space();
    }
    this.render(cell.children);
    this.endBlock();
  }

  private cell(element: Element): string {
    this.line = 'cell';
    this.render(element.children);
    this.line = undefined;
    return this.inline.take().replaceAll('\n', '<br>') || iconText(element);
  }

  private markup(markdown: string): void {
    if (markdown) this.inline.markup(markdown);
  }

  private write(block: string): void {
    if (block) this.blocks.write(block);
  }
}
