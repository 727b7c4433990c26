import type { Level } from './catalog.ts';
import { wordSet } from './words.ts';

const APPROVING =
  wordSet(`y yes yeah yep yup ok okay sure approve approved confirm confirmed correct right good great perfect
  fine lgtm proceed ahead accept accepted agreed exactly excellent works 👍`);
/** May stand beside an approving word without changing its meaning. */
const COURTESY =
  wordSet(`please thanks thank you that that's thats this it it's its is looks look sounds seems all go do run
  use the command tool i me to for very absolutely and with what want wanted need needed just one`);
const REJECTING =
  wordSet(`n no nope nah not never wrong incorrect bad reject rejected disapprove deny denied cancel stop don't
  dont isn't isnt doesn't doesnt won't wont different another other else change adjust modify back 👎`);
const QUESTION = /\b(is|do) (it|this|that|the|i|you)\b(?<!do (it|this|that))/i;

export interface Verdict {
  approves: boolean;
  rejects: boolean;
  /** The choice to make again, if the response names one. */
  stepBack?: Level;
}

/** Approval takes a response that is nothing else: one unknown word, or a question mark, and it is not one. */
export function verdictOf(response: string): Verdict {
  const words: string[] =
    response
      .toLowerCase()
      .replace(/\bno (problem|worries|changes)\b/g, '')
      .replaceAll('’', "'")
      .match(/[\p{L}\p{N}'_=-]*[\p{L}\p{N}]|[^\s\p{P}]|\?/gu) ?? [];
  const approves =
    !QUESTION.test(response) &&
    words.some((word) => APPROVING.has(word)) &&
    words.every((word) => APPROVING.has(word) || COURTESY.has(word));
  const rejects = words.some((word) => REJECTING.has(word));
  if (/\bstart (over|again)\b/i.test(response)) return { approves, rejects: true, stepBack: 'workflow' };
  const named = (['workflow', 'toolchain', 'tool'] as const).find((level) => words.includes(level));
  if (named && words.length === 1) return { approves, rejects: true, stepBack: named };
  const goesBack = /\b(go|step) back\W*$|^back\W*$/i.test(response);
  return { approves, rejects, stepBack: rejects ? (named ?? (goesBack ? 'tool' : undefined)) : undefined };
}

/** A word that passes judgement, and so is neither a value nor a hint. */
export function isVerdictWord(word: string): boolean {
  return (
    APPROVING.has(word) ||
    REJECTING.has(word) ||
    COURTESY.has(word) ||
    /^(maybe|perhaps|hm+|sorry|rather|actually|wait|idk|unsure)$/.test(word)
  );
}
