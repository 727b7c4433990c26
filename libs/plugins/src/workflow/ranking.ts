import { type Catalog, type Route, routesOf } from './catalog.ts';
import { Vocabulary } from './terms.ts';

/** How much a word counts, by where the catalogue has it. */
const WEIGHTS = { toolName: 3, keyword: 1.6, purpose: 1.2, description: 0.9, template: 0.5, group: 0.15 };
/** A word that both the tool and its command have counts this share of the lesser again. */
const AGREEMENT = 0.3;

type Weights = Map<string, number>;

interface Indexed {
  route: Route;
  tool: Weights;
  command: Weights;
  groups: Weights[];
  /** Without one of these terms, if there are any, the route scores nothing. */
  needs: string[];
}

export interface Match {
  route: Route;
  score: number;
  /** The words of the question that count for it. */
  words: string[];
}

/** Scores whole routes, so that the best choice at each step leads to the best command. */
export class Ranking {
  private readonly vocabulary: Vocabulary;
  private readonly index: Indexed[];
  private readonly toolsByTerm = new Map<string, Set<string>>();
  private readonly weightsByEntry = new Map<object, Weights>();
  private readonly toolCount: number;

  constructor(catalog: Catalog) {
    this.vocabulary = new Vocabulary(catalog.synonyms);
    this.toolCount = Object.keys(catalog.tools).length;
    this.index = routesOf(catalog).map((route) => this.indexRoute(route));
    for (const { route, tool, command } of this.index) {
      for (const term of [...tool.keys(), ...command.keys()])
        this.toolsByTerm.set(term, (this.toolsByTerm.get(term) ?? new Set<string>()).add(route.tool));
    }
  }

  /** Every route, best first; ties keep the catalogue's order. */
  rank(question: string): Match[] {
    const asked = this.vocabulary.termsOf(question);
    const terms = [...asked].map(([term, { weight, word }]) => ({
      term,
      word,
      worth: weight * Math.log(1 + this.toolCount / (this.toolsByTerm.get(term)?.size ?? this.toolCount)),
    }));
    return this.index
      .map((indexed) => {
        const match: Match = { route: indexed.route, score: 0, words: [] };
        if (indexed.needs.length > 0 && !indexed.needs.some((term) => asked.has(term))) return match;
        for (const { term, word, worth } of terms) {
          const weight = weightOf(term, indexed);
          match.score += worth * weight;
          if (weight >= WEIGHTS.template) match.words.push(word);
        }
        return match;
      })
      .sort((a, b) => b.score - a.score);
  }

  /** Whether the catalogue describes the tool with this word, which is then hardly the name of something. */
  describes(tool: string, word: string): boolean {
    const [term = ''] = this.vocabulary.termsOf(word).keys();
    return this.toolsByTerm.get(term)?.has(tool) ?? false;
  }

  private indexRoute(route: Route): Indexed {
    const { workflow, toolchain, tool, command } = route.entries;
    return {
      route,
      needs: [...this.vocabulary.termsOf(command.only_if.join(' ')).keys()],
      tool: this.weigh(tool, [
        [/^[a-z\d]+$/i.test(route.tool) ? WEIGHTS.toolName : WEIGHTS.keyword, route.tool],
        [WEIGHTS.keyword, ...tool.keywords],
        [WEIGHTS.description, tool.description],
      ]),
      command: this.weigh(command, [
        [WEIGHTS.purpose, route.command === 'default' ? '' : route.command, command.when ?? '', ...command.keywords],
        [WEIGHTS.template, command.run.replace(/\{[^}]*\}|\s-\S*/g, ' ')],
      ]),
      groups: [
        this.weigh(toolchain, [[WEIGHTS.group, route.toolchain, toolchain.description]]),
        this.weigh(workflow, [[WEIGHTS.group, route.workflow, workflow.description, ...workflow.common_tasks]]),
      ],
    };
  }

  private weigh(entry: object, fields: [weight: number, ...texts: string[]][]): Weights {
    const known = this.weightsByEntry.get(entry);
    if (known) return known;
    const weights: Weights = new Map();
    for (const [fieldWeight, ...texts] of fields) {
      for (const [term, { weight }] of this.vocabulary.termsOf(texts.join(' , ')))
        weights.set(term, Math.max(weights.get(term) ?? 0, fieldWeight * weight));
    }
    this.weightsByEntry.set(entry, weights);
    return weights;
  }
}

function weightOf(term: string, { tool, command, groups }: Indexed): number {
  const ofTool = tool.get(term) ?? 0;
  const ofCommand = command.get(term) ?? 0;
  const ofGroups = groups.reduce((sum, weights) => sum + (weights.get(term) ?? 0), 0);
  return Math.max(ofTool, ofCommand) + AGREEMENT * Math.min(ofTool, ofCommand) + ofGroups;
}
