import { zipSync } from 'fflate';
import type { Archive } from './archive.ts';

const BODY = 'word/document.xml';

/**
 * Word takes a paragraph's list level from its style. The reader does so only if the list also names that style,
 * and otherwise counts 1, 2, 3 where Word shows 1, 1.1, 1.2. For such a file, this is a copy with the levels spelt out.
 */
export function withExplicitLevels(archive: Archive): Uint8Array | undefined {
  const numbering = archive.xml(/^word\/numbering\.xml$/);
  const levels = new Map<string, string>();
  for (const style of numbering ? archive.xml(/^word\/styles\.xml$/).split('</w:style>') : []) {
    const level = /<w:numPr><w:ilvl w:val="[1-8]"\/><w:numId w:val="\d+"\/><\/w:numPr>/.exec(style)?.[0];
    const reference = level && `<w:pStyle w:val="${/w:styleId="([^"]*)"/.exec(style)?.[1]}"/>`;
    if (reference && !numbering.includes(reference)) levels.set(reference, level);
  }
  if (levels.size === 0) return undefined;
  const body = archive.xml(/^word\/document\.xml$/);
  const spelt = body.replace(
    /<w:pStyle [^<>]*>(?!(?:<[^<>]*\/>){0,8}<w:numPr)/g,
    (reference) => reference + (levels.get(reference) ?? ''),
  );
  return spelt === body
    ? undefined
    : zipSync({ ...Object.fromEntries(archive.parts(/[^/]$/)), [BODY]: Buffer.from(spelt) }, { level: 0 });
}
