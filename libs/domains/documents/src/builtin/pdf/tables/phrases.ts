import { heightOf, joined, linesOf, median, middleX, middleY, runsOf, type Text } from '../geometry.ts';
import { covers, type Rule } from './rules.ts';

export interface Phrase extends Text {
  words: Text[];
}

/** The phrases on one line of text, from left to right. */
export type Line = Phrase[];

const NUMBER = /^[^\p{L}\d]*\d\P{L}*$/u;
const PLACEHOLDER = /^(?:[-–—−‡†*#.…]+|n\/?a|n\.a\.)$/i;
const LEADER = /^[.…·_]{4,}$|^\.$/;
/** Signs that belong to what follows them, however far off they are set. */
const PREFIX = /^(?:[$€£¥•◦▪■●<>≤≥]|\p{Co})$/u;

export function isFigure(text: string): boolean {
  return NUMBER.test(text) || PLACEHOLDER.test(text);
}

/** Cuts each line where a rule or a gap wider than a space lies between two words. */
export function phrasesOf(words: Text[], uprights: Rule[]): Line[] {
  const inked = words.filter((word) => !LEADER.test(word.text));
  return linesOf(inked).map((line) => {
    const height = median(line.map(heightOf));
    return runsOf(line, (word, last) => {
      const ruled = uprights.some(
        (rule) => rule.at > middleX(last) && rule.at < middleX(word) && covers(rule, middleY(word)),
      );
      if (ruled) return false;
      const gap = (word.left - last.right) / height;
      return gap < 0.4 || PREFIX.test(last.text) || (gap < 0.6 && !(NUMBER.test(last.text) && NUMBER.test(word.text)));
    }).map(phraseOf);
  });
}

export function phraseOf(words: Text[]): Phrase {
  const { text, left, top, right, bottom } = joined(words);
  return { text: text.endsWith('....') ? text.replace(/(?<!\.)\.+$/, '') : text, left, top, right, bottom, words };
}

export function wordCount(text: string): number {
  return text.split(' ').length;
}
