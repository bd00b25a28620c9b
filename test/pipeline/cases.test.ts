import { describe, expect, it } from 'vitest';
import { openAnnotator } from '../../server/src/app/factory';
import { canonicalUri } from '../../shared/src/uris';
import { entitiesIn, expectMarked } from '../support/marked';
import { useAnnotator } from '../support/small-index';

// Faults that users of similar tools have reported. Those that need an editor are in test/lsp, and builds in test/indexing.

describe('on a small index', () => {
  const small = useAnnotator();

  it.each([
    ['two emoji', '🎻🎻 ⟦Sibelius→Jean Sibelius⟧ left ⟦Helsinki⟧.'],
    ['a joined emoji', '👩‍🚀 ⟦Houston⟧ called.'],
    ['Windows line endings', 'Notes\r\n\r\nWe met in\r\n⟦Lisbon⟧.'],
    [
      'Windows line endings around a fence and a table',
      '```\r\nOslo\r\n```\r\n\r\n| From | To |\r\n|---|---|\r\n| ⟦Lima⟧ | ⟦Quito⟧ |\r\n',
    ],
    ['repeated mentions', '⟦Oslo⟧ was cold, ⟦Oslo⟧ was dark, and I miss ⟦Oslo⟧.'],
    ['a name in a URL', 'See <https://example.org/Lisbon> before visiting ⟦Lisbon⟧.'],
    [
      'a name in a bare URL, an address or a path',
      'See https://example.org/Oslo, Oslo@example.org and /srv/Oslo/a before visiting ⟦Oslo⟧.',
    ],
    ['a name wrapped in a quotation', '> We landed in ⟦Buenos\n> Aires→Buenos Aires⟧ at dawn.'],
    ['a name wrapped in a list', '- We landed in ⟦Buenos\n  Aires→Buenos Aires⟧ at dawn.'],
    ['front matter', '---\ncity: Vienna\n---\n⟦Vienna⟧ sleeps.'],
    ['front matter after a byte-order mark', '\ufeff---\r\ncity: Vienna\r\n---\r\n⟦Vienna⟧ sleeps.'],
    ['text between two later rules', 'First.\n\n---\n\nWe flew to ⟦Vienna⟧.\n\n---\n'],
    ['code', 'Run `ping Berlin` or <code>Berlin</code> from ⟦Berlin⟧.\n\n```\nBerlin\n```\n\n    Berlin\n'],
    ['maths', '⟦Euler→Leonhard Euler⟧ wrote $Paris = x^2$.\n\n$$\nParis\n\nRome\n$$\n'],
    ['attributes', '## ⟦Oslo⟧ {#Oslo}\n\n![a](a.png){fig-cap="Oslo"} and [text]{.Oslo}'],
    ['admonitions and emoji', ':::Oslo\nWe flew to ⟦Lisbon⟧ :oslo:\n:::\n\n!!! Oslo\n'],
    ['the imports of MDX', 'import Oslo from "./Oslo"\n\nexport const Lima = 1\n\nWe import fish from ⟦Oslo⟧.'],
    ['prices', 'It costs $5 in ⟦Rome⟧ and $9 in ⟦Milan⟧.'],
    ['links', '<a href="/trip">⟦Madrid⟧</a>, [old ⟦Porto⟧](Lisbon.md "Oslo") and ⟦Seville⟧.'],
    ['prose inside HTML', '<figcaption class="Paris">Sunset in ⟦Cairo⟧</figcaption>'],
    ['HTML entities', 'Then ⟦Z&uuml;rich→Zürich⟧ called. <!-- Oslo -->'],
    ['odd brackets', 'Seats [][][][] [[ ]( in ⟦Dublin⟧'],
    ['a title with parentheses', 'The planet ⟦Mercury→Mercury (planet)⟧ has no moons.'],
    ['an ampersand and an accent', '⟦Simon & Garfunkel⟧ played ⟦São Paulo⟧.'],
    ['apostrophes', "⟦Peter O'Toole⟧ met ⟦Sinéad O’Connor→Sinéad O'Connor⟧."],
    ['a combining accent', 'Then ⟦Zu\u0308rich→Zürich⟧ called.'],
    ['possessives', "⟦Kenya⟧’s first ⟦McDonald's⟧"],
    ['hyphens and brackets', 'A ⟦Toronto⟧-based firm (⟦Shopify⟧) hired in ⟦Guinea-Bissau⟧.'],
    ['punctuation in names', '⟦AC/DC⟧, ⟦R.E.M.⟧ and ⟦Panic! at the Disco⟧ drew 2-2.'],
  ])('%s', (_, marked) => expectMarked(small.annotator, marked));

  it.each([
    ['skipped code', 'The New `flag` York office.'],
    ['table cells', '| From | To |\n|---|---|\n| New | York |\n| Lima | Quito |'],
  ])('%s parts words', async (_, text) => {
    const mentions = await entitiesIn(small.annotator, text);
    expect(mentions.filter((mention) => /[|`]/.test(mention.text) || mention.label === 'New York City')).toEqual([]);
    expect(mentions.map(({ text }) => text)).toContain('York');
  });

  it('gives one spelling for each URI', async () => {
    const mentions = await entitiesIn(small.annotator, 'Simon & Garfunkel played São Paulo.');
    expect(mentions.map(({ uri }) => uri)).toEqual([
      'http://dbpedia.org/resource/Simon_&_Garfunkel',
      'http://dbpedia.org/resource/São_Paulo',
    ]);
    expect(canonicalUri('http://dbpedia.org/resource/S%C3%A3o_Paulo')).toBe(mentions[1].uri);
    expect(canonicalUri('https://en.wikipedia.org/wiki/100%_Love')).toBe(
      canonicalUri('http://dbpedia.org/resource/100%25_Love'),
    );
  });

  it('a choice covers the possessive', () =>
    expectMarked(small.annotator, 'We like ⟦Kenya→⟧’s coast.', { choices: [{ name: 'Kenya', action: 'nil' }] }));

  it('gives the same result after other documents and after a restart', async () => {
    const read = (annotator = small.annotator) => entitiesIn(annotator, 'Jordan flew to Georgia.', { candidates: 30 });
    const first = await read();
    expect(first.map(({ text }) => text)).toEqual(['Jordan', 'Georgia']);
    for (let run = 0; run < 20; run++) {
      const restarted = await openAnnotator({ index: small.index });
      await entitiesIn(restarted, `Michael Jordan left Georgia ${'and Oslo '.repeat(run)}`);
      expect(await read(restarted)).toEqual(first);
      await restarted.close();
    }
  });

  it('leaves an unknown person unlinked, in one cluster', async () => {
    const marked = 'Our intern ⟦Ottoline Varga-Pryce→⟧ toured ⟦Siemens⟧. ⟦Varga-Pryce→⟧ liked it.';
    await expectMarked(small.annotator, marked);
    const [full, , short] = await entitiesIn(small.annotator, marked.replace(/[⟦→⟧]/g, ''));
    expect(full.nil).toMatch(/^NIL_[0-9a-f]{10}$/);
    expect(short.nil).toBe(full.nil);
  });
});

describe('on the starter', () => {
  const starter = useAnnotator({ index: ['starter'] });
  const CODE = 'She writes ⟦Java→Java (programming language)⟧ and ⟦Python→Python (programming language)⟧ code.';

  it.each([
    ['14', 'The planet ⟦Mercury→Mercury (planet)⟧ has no moons.'],
    ['21', 'we roast turkey in the evening'],
    ['capitals', 'FLOODS REACH ⟦PRAGUE→Prague⟧ AND COST US DEARLY'],
    ['title case', '# Getting Started With Weekly Reports'],
    ['a sequel that the index lacks', 'The film ⟦Toy Story→⟧ 9 is out, and follows ⟦Toy Story 3⟧.'],
    ['an amount', 'We raised $3M, and ⟦3M⟧ makes tape.'],
    ['a ticket', 'It was fixed in AWS-12, on ⟦AWS→Amazon Web Services⟧.'],
    ['25', CODE],
    ['30', '⟦Paris⟧ is in ⟦France⟧.'],
  ])('%s', (_, marked) => expectMarked(starter.annotator, marked));

  it('finds a name in lower case on request, and does not mark a common noun', async () => {
    const mentions = await entitiesIn(starter.annotator, 'we roast turkey in nairobi');
    expect(mentions.map(({ text }) => text)).not.toContain('turkey');
    expect((await starter.annotator.search('nairobi'))[0].uri).toBe('http://dbpedia.org/resource/Nairobi');
  });

  it('is not misled by fifty paragraphs on another subject', async () => {
    const travel =
      'We took the ferry from Bali to Java and climbed a volcano near Yogyakarta, in Indonesia.\n\n'.repeat(50);
    const mentions = await entitiesIn(starter.annotator, `${travel}She writes Java and Python code.`);
    expect(mentions.slice(-2).map(({ label }) => label)).toEqual([
      'Java (programming language)',
      'Python (programming language)',
    ]);
    expect(mentions[1].label).toBe('Java');
  });
});
