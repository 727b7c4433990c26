import { Element, findAll, type Node, textOf } from '../../html/index.ts';
import { anyWord, type NameReader } from './names.ts';
import type { Post } from './posts.ts';

const SIGNATURE = anyWord('(?:post|user)?-?signature(?:container)? sig postedit last-?edit(?:ed)?');
const QUOTE_KEPT_LENGTH = 60;
/** Finding repeats costs a set of every phrase, which only a thread of ordinary size is worth. */
const MAX_COMPARED_CHARS = 300_000;

/** Each post under its author's name, without profiles, votes and signatures. */
export function layOutThread(posts: Post[], names: NameReader): Node[] {
  for (const { body } of posts) {
    const signatures = findAll(body, (part) => part.codeChars === 0 && SIGNATURE.test(names.hintOf(part).names));
    for (const signature of signatures) signature.removed = true;
  }
  shortenRepeatedQuotes(posts.map(({ body }) => body));

  const hasFullPosts = posts.some(({ body }) => body.tag !== 'span');
  return posts.map((post) => {
    const element = hasFullPosts && post.body.tag === 'span' ? remark(post) : fullPost(post);
    element.id = post.frame.id || post.body.id;
    element.chars = post.body.chars;
    return element;
  });
}

/** The body's own tag is dropped: some forums hold each post in a quote or a cell. */
function fullPost({ body, author }: Post): Element {
  return wrap('div', [author ? wrap('p', [wrap('b', [`${author}:`])]) : wrap('hr', []), ...body.children]);
}

/** A one-line comment on a post, which must not pass for an answer. */
function remark({ body, author }: Post): Element {
  return wrap('blockquote', [author ? `${author}: ` : '', ...body.children]);
}

/** A quote of an earlier post is cut to its first words, which are enough to find it. */
function shortenRepeatedQuotes(bodies: Element[]): void {
  const quotes = bodies.map((body) => findAll(body, isLongQuote));
  const lastQuoting = quotes.findLastIndex((found) => found.length > 0);
  const said = new Set<string>();
  let compared = 0;
  for (const [index, body] of bodies.slice(0, lastQuoting + 1).entries()) {
    compared += body.chars;
    if (compared > MAX_COMPARED_CHARS) return;
    for (const quote of quotes[index] ?? []) shortenIfSaid(quote, said);
    for (const phrase of phrasesOf(textOf(body))) said.add(phrase);
  }
}

function isLongQuote({ tag, className, chars }: Element): boolean {
  return chars > 2 * QUOTE_KEPT_LENGTH && (tag === 'blockquote' || (tag !== 'span' && /quote/i.test(className)));
}

function shortenIfSaid(quote: Element, said: Set<string>): void {
  const text = textOf(quote);
  const phrases = phrasesOf(text);
  if (phrases.filter((phrase) => said.has(phrase)).length <= phrases.length / 2) return;
  quote.tag = 'blockquote';
  quote.children.splice(0, Infinity, `${text.slice(0, text.lastIndexOf(' ', QUOTE_KEPT_LENGTH) + 1)}…`);
}

function phrasesOf(text: string): string[] {
  const words = text.split(' ');
  return words.slice(2).map((word, index) => `${words[index]} ${words[index + 1]} ${word}`);
}

function wrap(tag: string, children: Node[]): Element {
  const element = new Element(tag);
  for (const child of children) element.children.push(child);
  return element;
}
