import type { List, MarkerKind } from '@firecrawl/anydoc-wasm';

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

/** A list with the numbers that Word shows. Those that Markdown cannot count, such as 2.1 or b), follow a bullet. */
export function listMarkdown({ marker, start, items }: List, contents: string[]): string {
  return items
    .map(({ markerLabel }, index) => {
      const label = markerLabel ?? labelOf(marker, start + index);
      const isCounted = /^\d{1,9}[.)]$/.test(label);
      const lead = isCounted ? `${label} ` : '- ';
      const content = `${isCounted || !label ? '' : `${label} `}${contents[index]}`;
      return lead + content.replace(/\n(?=.)/g, `\n${' '.repeat(lead.length)}`);
    })
    .join('\n');
}

function labelOf(marker: MarkerKind, number: number): string {
  if (marker === 'bullet') return '';
  if (marker === 'decimal' || number < 1 || number > 4000) return `${number}.`;
  const label = marker.endsWith('Alpha') ? alphabetic(number) : roman(number);
  return `${marker.startsWith('upper') ? label.toUpperCase() : label}.`;
}

/** After z, Word doubles the letter: aa, bb. */
function alphabetic(number: number): string {
  return String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
}

function roman(number: number): string {
  let rest = number;
  let numeral = '';
  for (const [letters, value] of ROMAN) for (; rest >= value; rest -= value) numeral += letters;
  return numeral;
}
