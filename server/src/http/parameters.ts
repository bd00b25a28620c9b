import { Refusal } from './call';

/** A text's characters times the candidates for each name. It keeps an answer to some tens of megabytes. */
const MOST_CANDIDATE_WORK = 5_000_000;

/** The parameters of a query string or a form. One that is empty counts as missing. */
export class Parameters {
  readonly #values: URLSearchParams;

  constructor(encoded: string) {
    this.#values = new URLSearchParams(encoded);
    if (!/%ef%bf%bd|\ufffd/i.test(encoded) && [...this.#values.values()].some((value) => value.includes('\ufffd')))
      throw new Refusal('The parameters are not UTF-8.');
  }

  allowOnly(names: readonly string[]): this {
    const other = [...this.#values.keys()].find((name) => !names.includes(name));
    if (other !== undefined) throw new Refusal(`There is no parameter "${other}". Choose from: ${names.join(', ')}.`);
    return this;
  }

  text(name: string): string | undefined {
    return this.#values.get(name) || undefined;
  }

  choice<Value extends string>(name: string, values: readonly Value[]): Value | undefined {
    const value = this.text(name) as Value | undefined;
    if (value === undefined || values.includes(value)) return value;
    throw new Refusal(`"${name}" must be one of: ${values.join(', ')}.`);
  }

  number(name: string, lowest: number, highest: number, isWhole: boolean): number | undefined {
    if (this.text(name) === undefined) return undefined;
    const value = Number(this.text(name));
    if (value >= lowest && value <= highest && (!isWhole || Number.isInteger(value))) return value;
    throw new Refusal(`"${name}" must be a ${isWhole ? 'whole ' : ''}number from ${lowest} to ${highest}.`);
  }
}

export function checkCandidateWork(characters: number, candidates = 0): void {
  if (characters * candidates <= MOST_CANDIDATE_WORK) return;
  const most = Math.floor(MOST_CANDIDATE_WORK / candidates).toLocaleString('en');
  throw new Refusal(`With ${candidates} candidates for each name, the text may have ${most} characters.`, 413);
}
