import type { Level } from './catalog.ts';
import { wordSet } from './words.ts';

const APPROVING =
  wordSet(`y yes yeah yep yup ok okay sure approve approved confirm confirmed correct right good great perfect
  fine lgtm proceed ahead accept accepted agreed exactly excellent works 👍`);
const COURTESY =
  wordSet(`please thanks thank you that that's thats this it it's its is looks look sounds seems all go do run
  use the command tool i me to for very absolutely and with what want wanted need needed just one`);
const REJECTING =
  wordSet(`n no nope nah not never wrong incorrect bad reject rejected disapprove deny denied cancel stop don't
  dont isn't isnt doesn't doesnt won't wont different another other else change adjust modify back 👎`);

const IT = '(?:(?:the|this|that) (?:command|tool)|(?:this|that) one|it|this|that)';
const PRAISE = '(?:(?:all|very|absolutely|exactly|just) )?(?:ok|okay|good|great|fine|perfect|excellent|correct|right)';
/** Whole phrases, because the same words in another order ask for a change: "correct it", "I need the right tool". */
const APPROVAL = [
  'y|yes|yeah(?! right)|yep|yup|sure|lgtm|agreed|exactly|proceed|👍',
  `(?:(?:${IT} is|it'?s|that'?s|(?:${IT} )?(?:looks|sounds|seems)) )?(?<! ${IT} )${PRAISE}(?: (?:to|for|with) me)?`,
  `(?:i )?(?:approve|confirm|accept)(?: ${IT})?|approved|confirmed|accepted`,
  `(?:${IT} )?works(?: for me)?`,
  `go ahead(?: with ${IT})?`,
  `(?:(?:${IT} is|that'?s) )?exactly what i (?:want|need)(?:ed)?`,
].join('|');
const ASIDE = `please|thanks|thank you|and|absolutely|go for it|(?:just )?(?:do|run|use) ${IT}|that'?s (?:it|the one)|${IT} is (?:it|the one)`;
const APPROVALS = new RegExp(`(?<= )(?:${APPROVAL})(?= )`, 'gu');
const ASIDES = new RegExp(`(?<= )(?:${ASIDE})(?= )`, 'gu');
/** A question mark of any script, or a sentence left hanging. */
const DOUBT = /[?¿？؟‽⁇⁈⁉]|\.\.\.|…/u;

export interface Verdict {
  approves: boolean;
  rejects: boolean;
  /** The choice to make again, if the response names one. */
  stepBack?: Level;
}

export function verdictOf(response: string): Verdict {
  const words = wordsIn(response);
  const approves = isApproval(response);
  const rejects = words.some((word) => REJECTING.has(word));
  if (/\bstart (over|again)\b/i.test(response)) return { approves, rejects: true, stepBack: 'workflow' };
  const named = (['workflow', 'toolchain', 'tool'] as const).find((level) => words.includes(level));
  if (named && words.length === 1) return { approves, rejects: true, stepBack: named };
  const goesBack = /\b(go|step) back\W*$|^back\W*$/i.test(response);
  return { approves, rejects, stepBack: rejects ? (named ?? (goesBack ? 'tool' : undefined)) : undefined };
}

/** Approval takes a response that is nothing else: one word outside the known phrases, or any doubt, and it is not one. */
function isApproval(response: string): boolean {
  const clauses = response.split(/[,.;:!\n]/).map((clause) => ` ${wordsIn(clause).join(' ')} `);
  const rests = clauses.map((clause) => clause.replace(APPROVALS, ''));
  return (
    !DOUBT.test(response) &&
    rests.some((rest, index) => rest !== clauses[index]) &&
    rests.every((rest) => rest.replace(ASIDES, '').trim() === '')
  );
}

function wordsIn(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/\bno (problem|worries|changes)\b|\p{Emoji_Modifier}/gu, '')
      .replaceAll('’', "'")
      .match(/[\p{L}\p{N}'_=-]*[\p{L}\p{N}]|[^\s\p{P}]|\?/gu) ?? []
  );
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
