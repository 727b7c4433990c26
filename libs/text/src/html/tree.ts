export type Node = Element | string;

const NO_ATTRIBUTES: Readonly<Record<string, string>> = Object.freeze({});

/** A light stand-in for a DOM element. A page has up to a million of them, so every field counts. */
export class Element {
  children: Node[] = [];
  id = '';
  className = '';
  /** Only those that the parser keeps. */
  attributes: Readonly<Record<string, string | undefined>> = NO_ATTRIBUTES;
  /** Left out of every search and of the output, but still there to be put back. */
  removed = false;

  // Characters at or below this element, as last measured.
  chars = 0;
  linkChars = 0;
  /** Those in running text, code and tables, as against labels and menus. */
  proseChars = 0;
  codeChars = 0;

  constructor(
    public tag: string,
    readonly parent?: Element,
  ) {}
}

export function childElements(element: Element): Element[] {
  return element.children.filter((child): child is Element => typeof child !== 'string' && !child.removed);
}

/** The first match below an element, in document order. */
export function find(root: Element, matches: (element: Element) => boolean): Element | undefined {
  for (const child of root.children) {
    if (typeof child === 'string' || child.removed) continue;
    const found = matches(child) ? child : find(child, matches);
    if (found) return found;
  }
  return undefined;
}

/** The outermost matches below an element. */
export function findAll(root: Element, matches: (element: Element) => boolean, found: Element[] = []): Element[] {
  for (const child of root.children) {
    if (typeof child === 'string' || child.removed) continue;
    if (matches(child)) found.push(child);
    else findAll(child, matches, found);
  }
  return found;
}

export function hasClass(element: Element, name: string): boolean {
  return element.className.includes(name) && element.className.split(/\s+/).includes(name);
}

/** The text below an element, on one line. */
export function textOf(element: Element): string {
  return joinText(element).replace(/\s+/g, ' ').trim();
}

function joinText(element: Element): string {
  let text = element.tag === 'br' ? ' ' : '';
  for (const child of element.children) {
    if (typeof child === 'string') text += child;
    else if (!child.removed) text += joinText(child);
  }
  return text;
}

export function isCell({ tag }: Element): boolean {
  return tag === 'td' || tag === 'th';
}
