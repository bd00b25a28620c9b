import { type Casing, casingOf, fitsCasing, GrowingKey, nameKey } from '../knowledge/keys';
import { Outlook } from '../knowledge/knowledge-base';
import { hasBreak, termWords } from '../text/joints';
import { tokenize, wordsBetween } from '../text/tokens';
import { Shape } from '../text/words';
import type { Passage } from './passage';
import { addRuns, type KeyHolder, type Run, startsWithSigil } from './runs';

/** A list of names held in memory, each with a value, that can be found in a passage. */
export class Terms<Value> implements KeyHolder {
  readonly #terms = new Map<number, { casing: Casing; isBroken: boolean; value: Value }[]>();
  readonly #prefixes = new Set<number>();

  /** A later term replaces an earlier one of the same name and casing. */
  add(name: string, value: Value): void {
    const tokens = tokenize(name);
    const words = termWords(tokens);
    const growing = new GrowingKey();
    for (const word of words.slice(0, -1)) this.#prefixes.add(growing.add(word));
    if (words.length === 0) return;
    const [key, casing] = [nameKey(words), casingOf(wordsBetween(tokens, 0, tokens.length - 1))];
    const others = (this.#terms.get(key) ?? []).filter((term) => term.casing !== casing);
    this.#terms.set(key, [{ casing, isBroken: hasBreak(tokens), value }, ...others]);
  }

  outlook(key: number): number {
    return (this.#terms.has(key) ? Outlook.Key : 0) | (this.#prefixes.has(key) ? Outlook.Prefix : 0);
  }

  find({ tokens }: Passage): { first: number; last: number; value: Value }[] {
    if (this.#terms.size === 0) return [];
    const runs: Run[] = [];
    for (let first = 0; first < tokens.length; first++) {
      if (tokens[first].word.shape !== Shape.Punctuation || startsWithSigil(tokens, first))
        addRuns(runs, this, tokens, first, true);
    }
    return runs.flatMap(({ first, last, key }) => {
      const terms = this.#terms.get(key) ?? [];
      const written = casingOf(wordsBetween(tokens, first, last));
      const term =
        terms.find(({ casing }) => casing === written) ?? terms.find(({ casing }) => fitsCasing(casing, written));
      return term && (term.isBroken || !hasBreak(tokens, first, last)) ? { first, last, value: term.value } : [];
    });
  }
}
