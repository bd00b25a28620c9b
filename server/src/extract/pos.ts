import model from 'wink-eng-lite-web-model';
import winkNLP from 'wink-nlp';
import { withoutMarks } from '../text/marks';
import type { Extraction, Extractor } from './extractor';
import { type Passage, tokensIn } from './passage';

const nlp = winkNLP(model, ['pos']);

/** Finds runs of proper nouns with a part-of-speech tagger. */
export class PosExtractor implements Extractor {
  extract(passage: Passage): Extraction[] {
    const text = withoutMarks(passage.text);
    const tokens = nlp.readDoc(text).tokens();
    // eslint-disable-next-line @typescript-eslint/unbound-method -- wink's helpers are plain functions
    const tags = tokens.out(nlp.its.pos);
    const runs: [start: number, end: number][] = [];
    let at = 0;
    tokens.out().forEach((token, i) => {
      const start = text.indexOf(token, at);
      if (start < 0) return;
      at = start + token.length;
      if (tags[i] !== 'PROPN' || !/\p{Lu}/u.test(token)) return;
      if (tags[i - 1] === 'PROPN' && runs.length > 0 && start - runs[runs.length - 1][1] <= 1)
        runs[runs.length - 1][1] = at;
      else runs.push([start, at]);
    });
    return runs.flatMap(([start, end]): Extraction[] => {
      const range = tokensIn(passage, start, end);
      return range ? [{ ...range, kind: 'entity', probability: 1 }] : [];
    });
  }
}
