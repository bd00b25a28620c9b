import { type Casing, casingOf, fitsCasing, GrowingKey, nameKey } from '../knowledge/keys';
import { hasBreak } from '../text/joints';
import { BARRIER } from '../text/marks';
import { tokenize, wordsBetween } from '../text/tokens';
import type { Passage } from './passage';

/** A list of names held in memory, each with a value, that can be found in a passage. */
export class Terms<Value> {
  readonly #terms = new Map<number, { casing: Casing; isBroken: boolean; value: Value }[]>();
  readonly #prefixes = new Set<number>();

  /** A later term replaces an earlier one of the same name and casing. */
  add(name: string, value: Value): void {
    const tokens = tokenize(name);
    const words = wordsBetween(tokens, 0, tokens.length - 1);
    const growing = new GrowingKey();
    for (const word of words.slice(0, -1)) this.#prefixes.add(growing.add(word));
    if (words.length === 0) return;
    const [key, casing] = [nameKey(words), casingOf(words)];
    this.#terms.set(key, [
      { casing, isBroken: hasBreak(tokens), value },
      ...(this.#terms.get(key) ?? []).filter((term) => term.casing !== casing),
    ]);
  }

  find({ tokens }: Passage): { first: number; last: number; value: Value }[] {
    const found = [];
    for (let first = 0; first < tokens.length && this.#terms.size > 0; first++) {
      if (tokens[first].word.folded === '') continue;
      const growing = new GrowingKey();
      for (let last = first; last < tokens.length; last++) {
        if (tokens[last].word.mark === BARRIER) break;
        if (tokens[last].word.folded === '') continue;
        const key = growing.add(tokens[last].word);
        const terms = this.#terms.get(key);
        if (terms) {
          const written = casingOf(wordsBetween(tokens, first, last));
          const term =
            terms.find(({ casing }) => casing === written) ?? terms.find(({ casing }) => fitsCasing(casing, written));
          if (term && (term.isBroken || !hasBreak(tokens, first, last))) found.push({ first, last, value: term.value });
        }
        if (!this.#prefixes.has(key)) break;
      }
    }
    return found;
  }
}
