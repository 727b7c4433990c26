import type { Inline, Style } from '@firecrawl/anydoc-wasm';
import { escapeInline } from '../../markdown/escape.ts';

export interface References {
  image(inline: Inline): string;
  note(id: string): string;
}

export function inlinesMarkdown(inlines: Inline[], references: References): string {
  let markdown = '';
  let run = { text: '', mark: '' };
  function flush(): void {
    markdown += styled(run.text, run.mark);
    run = { text: '', mark: '' };
  }
  // Word cuts text into runs wherever it was edited, so neighbours of one style are joined before they are marked.
  for (const inline of inlines) {
    if (inline.kind === 'anchor') continue;
    const mark = markOf(inline.style);
    if (inline.kind !== 'text' || mark !== run.mark) flush();
    if (inline.kind === 'text') run = { text: run.text + (inline.text ?? ''), mark };
    else markdown += nonTextMarkdown(inline, references);
  }
  flush();
  return markdown;
}

function markOf(style: Style | undefined): string {
  if (style?.code) return '`';
  return `${style?.strike ? '~~' : ''}${style?.bold ? '**' : ''}${style?.italic ? '*' : ''}`;
}

function styled(text: string, mark: string): string {
  const core = text.trim();
  if (!mark || !core) return escapeInline(text);
  const [before, after] = [text.slice(0, text.indexOf(core)), text.slice(text.indexOf(core) + core.length)];
  if (mark === '`') return before + (core.includes('`') ? `\`\` ${core} \`\`` : `\`${core}\``) + after;
  const inner = escapeInline(core).replace(/(?<!\\)[*~]/g, '\\$&');
  return `${before}${mark}${inner}${mark.split('').reverse().join('')}${after}`;
}

function nonTextMarkdown(inline: Inline, references: References): string {
  switch (inline.kind) {
    case 'link': {
      const label = inlinesMarkdown(inline.content ?? [], references);
      const { target } = inline;
      if (!target || target.kind === 'anchor' || label === target.value) return label;
      return `[${label}](${linkTarget(target.value)})`;
    }
    case 'image':
      return references.image(inline);
    case 'noteRef':
      return references.note(inline.noteId ?? '');
    case 'lineBreak':
      return '\n';
    case 'math':
      return `$${inline.text}$`;
    case 'checkbox':
      return inline.checked ? '[x] ' : '[ ] ';
    default:
      return '';
  }
}

export function linkTarget(url: string): string {
  return url.replace(/[\s()<>]/g, (character) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}
