import { BLOCK_TAGS, type Element, find, type Node, tagSet } from '../../html/index.ts';
import { fenced, stripUnprintable } from './escape.ts';

const CONTROLS = tagSet('button input textarea template');
const DECORATION =
  /(?:^|[\s_-])(?:line-?n(?:os?|um(?:ber)?s?)(?:-rows)?|ln|lnt|gutter|copy|copy-?(?:button|btn|code)|clipboard|toolbar|tooltip|popup|sr-only|(?:lang|language|code)-(?:label|name|badge|header|title))(?:$|[\s_])/i;
const LINE = /(?:^|\s)(?:code-|token-|cm-|ec-)?line(?:\s|$)/;
const LANGUAGE_CLASS =
  /(?:^|\s)(?:language-|lang-|highlight-(?:source-|text-)?|brush:\s*|sourceCode\s+|src-)([\w+#.-]+)/;
const BARE_LANGUAGE =
  /(?:^|\s)(bash|c|cpp|csharp|css|go|html|java|javascript|js|json|kotlin|php|python|ruby|rust|sh|shell|sql|swift|toml|ts|typescript|xml|yaml)(?:\s|$)/;
const NO_LANGUAGE = /^(?:default|none|plain|plaintext|text|txt|nohighlight|undefined|auto|wrap|wrapper|container)$/;
const PREFORMATTED_STYLES = [/white-space:\s*pre\s*(?:;|$)/, /monospace|courier|consolas/i];
const CODE_HOLDER = /code|highlight|fragment|cm-content/i;
const WRAPPERS_SEARCHED = 6;

export function codeBlock(element: Element): string {
  const code = codeText(element);
  return code && !isLineNumbers(element, code) ? fenced(code, languageOf(element)) : '';
}

/** The code as it is shown, white space and all, without line numbers, labels and buttons. */
function codeText(block: Element): string {
  const parts: string[] = [];
  // A line held in an element ends with it, whether or not a newline follows.
  let lineEnded = false;

  function add(text: string): void {
    if (!text) return;
    if (lineEnded && !/^\r?\n/.test(text)) parts.push('\n');
    lineEnded = false;
    parts.push(text);
  }

  function endLine(): void {
    if (parts.at(-1)?.endsWith('\n') === false) lineEnded = true;
  }

  function read(element: Element): void {
    // Outside <pre>, the white space between lines or cells is only the source's own layout.
    const holdsLines =
      block.tag !== 'pre' && element.children.some((child) => typeof child !== 'string' && BLOCK_TAGS.has(child.tag));
    for (const child of element.children) {
      if (holdsLines && isBlank(child)) continue;
      if (typeof child === 'string') add(child);
      else if (child.tag === 'br') add('\n');
      else if (isDecoration(child, block)) continue;
      else if (BLOCK_TAGS.has(child.tag) || isLine(child)) {
        readLine(child);
      } else read(child);
    }
  }

  function readLine(line: Element): void {
    if (line.tag !== 'td') endLine();
    const before = parts.length;
    read(line);
    // An empty line element shows as a blank line.
    if (parts.length === before && lineEnded && (isLine(line) || line.tag === 'tr')) parts.push('\n');
    endLine();
  }

  read(block);
  return stripUnprintable(parts.join(''))
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00a0', ' ')
    .replace(/^\s*\n/, '')
    .trimEnd();
}

function isDecoration(element: Element, block: Element): boolean {
  if (element.removed || CONTROLS.has(element.tag)) return true;
  // Highlighters have short class names for tokens, and put "line-numbers" on the code itself to ask for them.
  if (element.className.length < 2 || element.tag === 'code' || !DECORATION.test(element.className)) return false;
  return element.chars < block.chars && !find(element, ({ tag }) => tag === 'code');
}

function languageOf(block: Element): string {
  const holders = [find(block, ({ tag }) => tag === 'code') ?? block, block];
  const bare = holders.map(({ className }) => BARE_LANGUAGE.exec(className)?.[1]).find(Boolean);
  for (let wrapper = block.parent; wrapper && holders.length < 2 + WRAPPERS_SEARCHED; wrapper = wrapper.parent) {
    // An element that holds much more than this code speaks of something else, such as the page's own language.
    if (wrapper.chars > 2 * block.chars + 100) break;
    holders.push(wrapper);
  }
  const language = (holders.map(declaredLanguage).find(Boolean) ?? bare ?? '').toLowerCase();
  return /^[\w+#.-]{1,30}$/.test(language) && !NO_LANGUAGE.test(language) ? language : '';
}

function declaredLanguage({ tag, attributes, className }: Element): string | undefined {
  const named = attributes['data-language'] ?? attributes['data-lang'] ?? LANGUAGE_CLASS.exec(className)?.[1];
  return named ?? (tag === 'pre' ? attributes.lang : undefined);
}

/** Whether an element other than `<pre>` is shown as a block of code. */
export function isCodeBlock(element: Element): boolean {
  const { tag, parent, attributes, className, children } = element;
  if (tag === 'table') return CODE_HOLDER.test(className) && element.codeChars === 0 && !!find(element, isCodeCell);
  if (tag !== 'code') {
    if (PREFORMATTED_STYLES.every((style) => style.test(attributes.style ?? ''))) return true;
    return CODE_HOLDER.test(className) && children.every((child) => isBlank(child) || isLine(child));
  }
  const standsAlone = parent?.tag === 'div' && parent.chars === element.chars;
  if (!standsAlone || element.codeChars > 0) return false;
  return children.some((child) =>
    typeof child === 'string'
      ? child.trim().includes('\n')
      : child.tag === 'br' || child.tag === 'div' || isLine(child),
  );
}

function isLine(node: Node): boolean {
  return typeof node !== 'string' && node.className.includes('line') && LINE.test(node.className);
}

function isCodeCell({ tag, className }: Element): boolean {
  return tag === 'td' && /\bcode\b/.test(className);
}

function isBlank(node: Node): boolean {
  return typeof node === 'string' && node.trim() === '';
}

/** Some highlighters put the line numbers in a block of their own, in a cell beside the code. */
function isLineNumbers(block: Element, code: string): boolean {
  let cell = block.parent;
  while (cell && cell.tag !== 'td' && cell.chars === block.chars) cell = cell.parent;
  if (cell?.tag !== 'td' || cell.parent?.chars === cell.chars || /[^\d\s]/.test(code)) return false;
  const numbers = code.trim().split(/\s+/).map(Number);
  return numbers.every((number, index) => number === (numbers[0] ?? 0) + index);
}
