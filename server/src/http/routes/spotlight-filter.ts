import { Refusal } from '../call';
import type { Parameters } from '../parameters';

/** The wider classes that Spotlight lists beside DBpedia's, and that its clients filter by. */
const ALSO: Record<string, string[]> = {
  'dbo:Person': ['Schema:Person', 'DBpedia:Agent'],
  'dbo:Organisation': ['Schema:Organization', 'DBpedia:Agent'],
  'dbo:Place': ['Schema:Place', 'DBpedia:Location'],
  'dbo:Work': ['Schema:CreativeWork'],
  'dbo:Event': ['Schema:Event'],
};

/** An entity in Spotlight's terms. */
export interface Resource {
  readonly uri: string;
  readonly label: string;
  readonly score: number;
  readonly support: number;
  readonly types: readonly string[];
}

function spotlightType(name: string): string {
  return name
    .replace(/^(?:dbo:|http:\/\/dbpedia\.org\/ontology\/|(?!.*:))/s, 'DBpedia:')
    .replace(/^schema:/, 'Schema:');
}

export function spotlightTypes(classes: readonly string[]): string[] {
  return [...new Set(classes.flatMap((name) => [spotlightType(name), ...(ALSO[name] ?? [])]))];
}

/** Spotlight counts an article's incoming links. Not every index has those, so they are estimated from its rank. */
export function supportOf(popularity: number): number {
  return Math.round(1_000_000 ** (popularity / 255));
}

/** The resources that a request wants. */
export class Filter {
  readonly confidence: number;
  readonly support: number;
  readonly types: string;
  readonly policy: 'whitelist' | 'blacklist';
  readonly #types: Set<string>;

  constructor(parameters: Parameters) {
    if (parameters.text('sparql')) throw new Refusal('"sparql" is not supported. Filter with "types".');
    this.confidence = parameters.number('confidence', 0, 1, false) ?? 0;
    this.support = parameters.number('support', -1, 1e9, true) ?? 0;
    this.types = parameters.text('types') ?? '';
    this.policy = parameters.choice('policy', ['whitelist', 'blacklist']) ?? 'whitelist';
    this.#types = new Set(this.types.match(/[^\s,]+/g)?.map((name) => spotlightType(name).toLowerCase()));
  }

  /** Confidence is not asked here, since it is a mention's, and not each candidate's. */
  keeps({ support, types }: Resource): boolean {
    const isListed = types.some((name) => this.#types.has(name.toLowerCase()));
    return support >= this.support && (this.#types.size === 0 || isListed === (this.policy === 'whitelist'));
  }
}
