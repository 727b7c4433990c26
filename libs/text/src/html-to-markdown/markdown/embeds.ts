import { type Element, find, textOf } from '../../html/index.ts';
import type { Addresses } from './addresses.ts';
import { escapeText, stripUnprintable } from './escape.ts';

function altText(image: Element): string {
  return stripUnprintable(image.attributes.alt ?? '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** An emoji drawn as an image is its text. An image with no address to follow keeps its description. */
export function imageMarkdown(image: Element, addresses: Addresses): string {
  const alt = escapeText(altText(image), true);
  if (/emoji|smilie|smiley/.test(image.className)) return alt;
  const source = addresses.image(image);
  return source || alt ? `![${alt}](${source ?? ''})` : '';
}

/** A formula as TeX, where the page carries it. */
export function mathMarkdown(math: Element): string | undefined {
  const annotation = find(math, ({ attributes }) => attributes.encoding === 'application/x-tex');
  const tex = (annotation ? textOf(annotation) : math.attributes.alttext)?.replace(/\s+/g, ' ');
  const delimiter = math.attributes.display === 'block' ? '$$' : '$';
  return tex && `${delimiter}${tex}${delimiter}`;
}
