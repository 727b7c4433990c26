import { stem } from 'porter2';

/** Words that shape a question but say nothing of its subject. They are indexed, and left out of longer queries. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about after again all also am an and another any anything are as at be because been before being between both
   but by can could did do does doing done during each ever for from had has have having he her here hers herself him
   himself his how i if in into is it its itself just kind kinds many me might more most much must my myself no nor not
   of off on once only or other our ours out over shall she should so some something sort such than that the their
   theirs them themselves then there these they this those through to too until up us very was we were what when
   where whether which while who whom whose why will with would you your yours`.split(/\s+/),
);

// A stemmer removes suffixes, so it cannot see these. Each group starts with the plain form.
const IRREGULAR_FORMS = `become became, begin began begun, break broke broken, bring brought, build built, buy bought,
  catch caught, child children, choose chose chosen, come came, deal dealt, dig dug, draw drew drawn, drink drank drunk,
  drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, fly flew flown,
  foot feet, forget forgot forgotten, freeze froze frozen, get got gotten, give gave given, go goes went gone,
  grow grew grown, hang hung, hear heard, hide hid hidden, hold held, index indices, keep kept, knife knives,
  know knew known, lead led, learn learnt, leave left, lend lent, lose lost, make made, man men,
  matrix matrices, mean meant, meet met, mouse mice, override overrode overridden, pay paid, person people,
  rebuild rebuilt, rewrite rewrote rewritten, ride rode ridden, run ran, say said, see saw seen, seek sought, sell sold,
  send sent, shoot shot, show shown, sing sang sung, sit sat, sleep slept, speak spoke spoken, spend spent,
  stand stood, steal stole stolen, stick stuck, swim swam swum, take took taken, teach taught, tell told,
  think thought, throw threw thrown, tooth teeth, understand understood, wake woke woken, wear wore worn, wife wives,
  win won, woman women, write wrote written`;

const PLAIN_FORMS = new Map(
  IRREGULAR_FORMS.split(/,\s+/).flatMap((group) => {
    const [plain = '', ...forms] = group.split(' ');
    return forms.map((form) => [form, plain] as const);
  }),
);

/** The term that a lower-case word is indexed under: `deployed` and `deploys` share one, as do `ran` and `running`. */
export function termOf(word: string): string {
  return /^[a-z]+$/.test(word) ? stem(PLAIN_FORMS.get(word) ?? word) : word;
}
