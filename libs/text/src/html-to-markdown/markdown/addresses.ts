import type { Element } from '../../html/index.ts';

const FOLLOWABLE = /^(?:https?|mailto|ftp|tel):/;
const MAX_ADDRESS_LENGTH = 2000;
const ADDRESS_ALLOWANCE = 1_000_000;

/** Turns the addresses in a page into ones that Markdown can hold and a reader can follow. */
export class Addresses {
  private readonly resolved = new Map<string, string | undefined>();
  private readonly page: string | undefined;
  private readonly base: string | undefined;
  /** Short links under a long base would otherwise let a page grow a thousandfold. */
  private allowance: number;

  constructor(pageUrl: string | undefined, baseHref: string | undefined, pageLength: number) {
    this.allowance = ADDRESS_ALLOWANCE + 4 * pageLength;
    this.page = pageUrl?.split('#')[0];
    this.base = (baseHref && URL.parse(baseHref, pageUrl)?.href) || pageUrl;
  }

  /** Undefined for scripts, embedded data, and places in this same page. */
  link(href: string | undefined): string | undefined {
    if (!href || href.startsWith('#') || href.length > MAX_ADDRESS_LENGTH || this.allowance < 0) return undefined;
    if (!this.resolved.has(href)) this.resolved.set(href, this.resolve(href.trim()));
    const address = this.resolved.get(href);
    this.allowance -= address?.length ?? this.base?.length ?? 0;
    return address;
  }

  /** Lazily loaded images keep a placeholder in `src`. */
  image({ attributes }: Element): string | undefined {
    return (
      this.link(attributes['data-src']) ??
      this.link(attributes.src) ??
      this.link(attributes.srcset?.trim().split(/,?\s/)[0])
    );
  }

  private resolve(href: string): string | undefined {
    const absolute = URL.parse(href, this.base)?.href;
    if (absolute === undefined) return this.base || href.includes(':') ? undefined : destination(href);
    if (!FOLLOWABLE.test(absolute) || absolute.startsWith(`${this.page}#`)) return undefined;
    return destination(absolute);
  }
}

function destination(address: string): string {
  const hasPlainParentheses = /^[^()]*(?:\([^()]*\)[^()]*)*$/.test(address);
  return address.replace(hasPlainParentheses ? /[\s<>\\]/g : /[\s<>\\()]/g, (character) =>
    character === '(' || character === ')' ? `\\${character}` : encodeURIComponent(character),
  );
}
