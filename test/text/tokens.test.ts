import fc from 'fast-check';
import { expect, it } from 'vitest';
import { foldedKey, nameKey } from '../../server/src/knowledge/keys';
import { tokenize, wordsOf } from '../../server/src/text/tokens';
import { DBPEDIA, isUriOfTitle, uriOfTitle } from '../../shared/src/uris';

const scraps = fc.string({ unit: fc.constantFrom(...'eeEEsdK109 ..,,\'_+#-(&"?\n'), maxLength: 14, size: 'max' });

// Plain ASCII takes a short cut, which an accent rules out.
it('an accent changes neither the tokens nor their shapes and folded forms', () =>
  fc.assert(
    fc.property(scraps, (text) => {
      const read = (text: string) =>
        tokenize(text).map(({ start, end, word }) => [start, end, word.shape, word.folded]);
      // After a dot or a digit, and in initials, only ASCII letters join.
      const accented = text.replace(/(?<![.'\d]\w?)[eE](?![.\w]*\.)/g, (letter) => (letter === 'e' ? 'é' : 'É'));
      expect(read(accented)).toEqual(read(text));
    }),
    { seed: 1, numRuns: 3000 },
  ));

it('a folded word has the key of the word', () => {
  expect(foldedKey('tromso')).toBe(nameKey(wordsOf('Tromsø')));
});

it('a title is told to fit a URI just where it makes that URI', () =>
  fc.assert(
    fc.property(scraps, scraps, (title, other) => {
      for (const uri of [uriOfTitle(title), uriOfTitle(other), DBPEDIA + title])
        expect(isUriOfTitle(uri, title)).toBe(uri === uriOfTitle(title));
    }),
    { seed: 2, numRuns: 300 },
  ));
