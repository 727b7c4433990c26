import { type Element, textOf } from '../../html/index.ts';
import { anyWord, type NameReader } from './names.ts';

const AUTHOR = anyWord('author user-?name poster creator [a-z]*user nick(?:name)? member-name by');
const DATE = anyWord('date time timestamp [a-z]+time');
const PROFILE_LINK = /(?:^|\/)(?:u|users?|members?|profiles?|people)[/.?]/i;
const MAX_NAME_LENGTH = 40;

/** Who wrote a post. A name marked up as the author's beats the first name in the frame, which may be an editor's. */
export function authorOf(frame: Element, body: Element, names: NameReader): string | undefined {
  // Names are often in parts that were removed as furniture, so this search does not skip those.
  function search(parent: Element, isWithin: boolean, marksAuthor: (element: Element) => boolean): string | undefined {
    for (const element of parent.children) {
      if (typeof element === 'string' || element === body || element.attributes.itemprop === 'comment') continue;
      if (element.tag === 'time' || DATE.test(names.hintOf(element).names)) continue;
      const isMarked = isWithin || marksAuthor(element);
      const isLabel = element.tag === 'a' || element.children.every((child) => typeof child === 'string');
      const text = isMarked && isLabel ? textOf(element) : '';
      const name = isName(text) ? text : search(element, isMarked, marksAuthor);
      if (name) return name;
    }
    return undefined;
  }

  const marks: ((element: Element) => boolean)[] = [
    ({ attributes }) => attributes.itemprop === 'author',
    (element) => AUTHOR.test(names.hintOf(element).names) || PROFILE_LINK.test(element.attributes.href ?? ''),
    // A profile written as a list of facts, under the name.
    ({ tag, parent }) => tag === 'strong' && parent?.tag === 'dt',
  ];
  for (const marksAuthor of marks) {
    const name = search(frame, false, marksAuthor);
    if (name) return name;
  }
  return undefined;
}

function isName(text: string): boolean {
  return (
    text.length > 1 && text.length <= MAX_NAME_LENGTH && /\p{L}/u.test(text) && !/\d:\d\d|\bago$|^by:?$/i.test(text)
  );
}
