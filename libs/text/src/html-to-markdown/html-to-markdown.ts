import { Element, find, type Node, parseWithin, textOf } from '../html/index.ts';
import type { Anchor } from '../paging/index.ts';
import { type Barrier, findBarrier, hasPasswordField } from './barrier.ts';
import { looksLikeDiscussion } from './main-content/discussion.ts';
import { selectMainContent } from './main-content/select.ts';
import { Addresses } from './markdown/addresses.ts';
import { fenced, stripUnprintable } from './markdown/escape.ts';
import { Renderer } from './markdown/renderer.ts';
import { measure } from './measure.ts';
import { refreshTarget } from './refresh.ts';
import { removeUnseen } from './visibility.ts';

interface HtmlOptions {
  /** Makes links absolute. Without it, relative links stay as they are. */
  url?: string;
  /** `main`, the default, leaves out menus, adverts and the like; `whole` keeps all that a browser shows. */
  scope?: 'main' | 'whole';
  /** Bounds the work: what follows this many elements and texts is given as plain text. No bound unless set. */
  maxNodes?: number;
}

/** Ready for `selectPage`. */
interface ConvertedHtml {
  text: string;
  title: string;
  anchors: Anchor[];
  /** The page showed next to nothing, so the text includes what it keeps hidden until its scripts run. */
  usedHiddenContent: boolean;
  /** The page passed `maxNodes`. */
  endsAsPlainText: boolean;
  /** Why the page has next to no text, where that can be told. */
  barrier?: Barrier;
  /** Where a page with next to no text sends its reader, by `<meta http-equiv="refresh">`. */
  movedTo?: string;
}

const MAX_TITLE_LENGTH = 200;
/** With less text than this, a page may be a shell around something else. */
const THIN = 300;

export function htmlToMarkdown(
  html: string,
  { url, scope = 'main', maxNodes = Infinity }: HtmlOptions = {},
): ConvertedHtml {
  const { root, rest } = parseWithin(html, maxNodes);
  const plainEnd = stripUnprintable(rest).trim();
  const title = titleOf(root);
  const addresses = new Addresses(url, find(root, ({ tag }) => tag === 'base')?.attributes.href, html.length);
  const movedTo = refreshTarget(root, url);
  const discussion = looksLikeDiscussion(html, url);

  function select(
    keepHidden: boolean,
    within = scope,
  ): { nodes: Node[]; size: number; hasHidden: boolean; hasPassword: boolean } {
    const hasHidden = removeUnseen(root, keepHidden);
    measure(root);
    const hasPassword = root.proseChars < 4 * THIN && hasPasswordField(root);
    const nodes = within === 'main' ? selectMainContent(root, discussion) : [root];
    return { nodes, size: sizeOf(nodes), hasHidden, hasPassword };
  }

  function render(nodes: Node[]): Omit<ConvertedHtml, 'usedHiddenContent'> {
    const renderer = new Renderer(addresses);
    renderer.render(nodes);
    renderer.endBlock();
    const { blocks } = renderer;
    if (plainEnd) blocks.write(fenced(plainEnd));
    return { text: blocks.output, title, anchors: blocks.anchors, endsAsPlainText: plainEnd !== '' };
  }

  const shown = select(false);
  let page = render(shown.nodes);
  if (shown.size >= THIN || plainEnd.length >= THIN) return { ...page, usedHiddenContent: false };

  const revealed = shown.hasHidden ? select(true) : shown;
  if (revealed.size > 2 * shown.size + THIN / 2) return { ...render(revealed.nodes), usedHiddenContent: true };
  if (shown.size === 0 && scope === 'main') page = render(select(false, 'whole').nodes);
  return { ...page, usedHiddenContent: false, movedTo, barrier: findBarrier({ html, ...page }, shown.hasPassword) };
}

function titleOf(root: Element): string {
  const element = find(root, ({ tag }) => tag === 'title');
  const title = element ? stripUnprintable(textOf(element)) : '';
  return Array.from(title.slice(0, 2 * MAX_TITLE_LENGTH))
    .slice(0, MAX_TITLE_LENGTH)
    .join('');
}

function sizeOf(nodes: Node[]): number {
  return nodes.reduce((sum, node) => sum + (node instanceof Element ? node.chars : 0), 0);
}
