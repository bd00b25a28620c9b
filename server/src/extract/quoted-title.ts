import { Gap, type Token } from '../text/tokens';
import { hasCapital, Shape } from '../text/words';
import type { Extraction, Extractor } from './extractor';
import type { Passage } from './passage';

const SHORTEST = 3;
const LONGEST = 20;
const CLOSING_QUOTES = new Map([
  ['"', '"'],
  ['“', '”'],
  ['‘', '’'],
]);

/** Every word that tells anything has a capital, and so have the first and the last. */
function isTitleCase(tokens: readonly Token[]): boolean {
  const words = tokens.map(({ word }) => word).filter(({ folded, shape }) => folded !== '' && shape !== Shape.Clitic);
  return (
    words.length >= SHORTEST &&
    words.every(
      (word, i) =>
        word.shape === Shape.Digits || hasCapital(word) || (word.topic === 0 && i > 0 && i < words.length - 1),
    )
  );
}

/** Finds a title in quotation marks whole, as the tagger cannot when it has commas or brackets: "Don't Think Twice, It's All Right". */
export class QuotedTitleExtractor implements Extractor {
  extract({ tokens }: Passage): Extraction[] {
    const found: Extraction[] = [];
    tokens.forEach(({ word, gap }, i) => {
      const closing = CLOSING_QUOTES.get(word.text);
      if (
        !closing ||
        tokens.at(i + 1)?.gap !== Gap.None ||
        (i > 0 && gap === Gap.None && tokens[i - 1].word.text !== '(')
      )
        return;
      const rest = tokens.slice(i + 1, i + 2 + LONGEST);
      const title = rest.slice(
        0,
        Math.max(
          0,
          rest.findIndex((token) => token.word.text === closing),
        ),
      );
      // American usage puts the sentence's comma or full stop inside.
      const length = /^[,.;]/.test(title.at(-1)?.word.text ?? '') ? title.length - 1 : title.length;
      if (isTitleCase(title)) found.push({ first: i + 1, last: i + length, kind: 'entity', probability: 1 });
    });
    return found;
  }
}
