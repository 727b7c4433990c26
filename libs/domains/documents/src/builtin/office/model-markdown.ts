import type { Block, Document, Inline, Table } from '@firecrawl/anydoc-wasm';
import { escapeInline, escapeLineStarts, fenced, joinBlocks } from '../../markdown/escape.ts';
import type { Images } from '../../markdown/images.ts';
import { pipeTable } from '../../markdown/table.ts';
import { inlinesMarkdown, linkTarget, type References } from './inlines.ts';
import { listMarkdown } from './lists.ts';

/** Writes the reader's document model. Its own Markdown would leave out the images, and blank the merged cells. */
export class ModelWriter implements References {
  private readonly noteNumbers: Map<string, number>;

  constructor(
    private readonly document: Document,
    private readonly images: Images,
  ) {
    this.noteNumbers = new Map(document.notes.map((note, index) => [note.id, index + 1]));
  }

  write(): string {
    const notes = this.document.notes.map(
      ({ id, blocks }) => `${this.note(id)}: ${this.blocks(blocks).replaceAll('\n', '\n    ')}`,
    );
    return joinBlocks([this.blocks(this.document.blocks), ...notes]);
  }

  note(id: string): string {
    return `[^${this.noteNumbers.get(id) ?? id}]`;
  }

  image({ source, alt = '' }: Inline): string {
    const asset = this.document.assets[source?.assetId ?? -1];
    if (asset) return this.images.add(asset.data, asset.mediaType, alt);
    const description = escapeInline(alt.replace(/[\s[\]]+/g, ' '));
    return source?.url ? `![${description}](${linkTarget(source.url)})` : description;
  }

  private blocks(blocks: Block[]): string {
    return joinBlocks(blocks.map((block) => this.block(block)));
  }

  private block(block: Block): string {
    const text = inlinesMarkdown(block.content ?? [], this).trim();
    switch (block.kind) {
      case 'heading':
        return text && `${'#'.repeat(block.level ?? 1)} ${text.replaceAll('\n', ' ')}`;
      case 'paragraph':
        return escapeLineStarts(text);
      case 'list':
        return block.list
          ? listMarkdown(
              block.list,
              block.list.items.map((item) => this.listItem(item.blocks)),
            )
          : '';
      case 'table':
        return block.table ? this.table(block.table) : '';
      case 'blockQuote':
        return this.blocks(block.blocks ?? []).replace(/^/gm, '> ');
      case 'codeBlock':
        return fenced(block.text?.trimEnd() ?? '', block.lang);
      case 'math':
        return `$$${block.text}$$`;
      case 'rule':
        return '---';
    }
  }

  private listItem(blocks: Block[]): string {
    return blocks
      .map((block, index) => (index ? (block.kind === 'list' && '\n') || '\n\n' : '') + this.block(block))
      .join('');
  }

  private table({ grid, kind }: Table): string {
    if (kind === 'layout') return this.blocks(grid.flat().flatMap((slot) => slot.cell?.blocks ?? []));
    const origins = grid.map((row) => row.map(({ cell }) => this.cell(cell?.blocks ?? [])));
    const rows = grid.map((row, r) => {
      const isTitle = row[0]?.cell?.colSpan === row.length;
      return row.map(({ originRow = r, originCol }, c) =>
        isTitle && c > 0 ? '' : (origins[originRow]?.[originCol ?? c] ?? ''),
      );
    });
    return pipeTable(rows);
  }

  /** A cell holds one line, so a table inside it becomes a line for each row. */
  private cell(blocks: Block[]): string {
    const lines = blocks.flatMap((block) => {
      if (block.table)
        return block.table.grid.map((row) => row.map(({ cell }) => this.cell(cell?.blocks ?? [])).join(' / '));
      return block.content ? inlinesMarkdown(block.content, this).trim() : this.block(block);
    });
    return lines.filter(Boolean).join('\n');
  }
}
