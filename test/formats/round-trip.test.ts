import { parse } from 'csv-parse/sync';
import { decodeHTML } from 'entities';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { Store } from 'oxigraph';
import { expect, test } from 'vitest';
import { readConll } from '../../server/src/formats/conll-reader';
import { readJsonLines } from '../../server/src/formats/jsonl-reader';
import { readNif } from '../../server/src/formats/nif-reader';
import { writeDocuments } from '../../server/src/formats/writers';
import { annotatedDocument } from '../support/annotated';

const corpus = fc.uniqueArray(annotatedDocument, { minLength: 1, maxLength: 3, selector: ({ id }) => id });
const holds = <Value>(values: fc.Arbitrary<Value>, check: (value: Value) => Promise<void>) =>
  fc.assert(fc.asyncProperty(values, check), { seed: 8, numRuns: Number(process.env.ADEL_RUNS ?? 80) });
const squeezed = (text: string) => text.replace(/\s+/g, '');

test('JSON Lines keeps everything', () =>
  holds(corpus, async (documents) => {
    expect(readJsonLines(await writeDocuments('jsonl', documents), 'a')).toEqual(documents);
  }));

test('NIF keeps ids, texts, spans, classes and links, and another parser reads it', () =>
  holds(corpus, async (documents) => {
    const turtle = await writeDocuments('nif', documents);
    const kept = documents.map(({ id, text, mentions }) => ({
      id,
      text,
      mentions: mentions.map(({ start, end, types, uri, nil, confidence }) => ({
        start,
        end,
        types,
        uri,
        nil,
        confidence,
      })),
    }));
    expect(readNif(turtle, 'a')).toEqual(kept);
    const store = new Store();
    store.load(turtle, { format: 'text/turtle' });
    const rightAnchors = store.query(`
      PREFIX nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#>
      SELECT * { ?p nif:anchorOf ?a; nif:beginIndex ?b; nif:endIndex ?e; nif:referenceContext/nif:isString ?s
        FILTER (SUBSTR(?s, ?b + 1, ?e - ?b) = ?a) }`);
    expect(rightAnchors).toHaveLength(documents.flatMap(({ mentions }) => mentions).length);
  }));

test('CoNLL keeps the names with their types and links', () =>
  holds(corpus, async (documents) => {
    const named = documents.filter(({ mentions }) => mentions.length > 0);
    fc.pre(named.length > 0);
    const names = ({ text, mentions }: ReturnType<typeof readConll>[number]) =>
      mentions.map(({ start, end, type, uri }) => [squeezed(text.slice(start, end)), type, uri]);
    expect(readConll(await writeDocuments('conll', named), 'a').map(names)).toEqual(named.map(names));
  }));

test("brat's offsets cut each name out of the text, in code points", () =>
  holds(annotatedDocument, async (document) => {
    const lines = (await writeDocuments('brat', [document])).split('\n').slice(0, -1);
    expect(lines).toHaveLength(document.mentions.length * 2);
    const names = lines.flatMap((line) => {
      const [, ranges, quoted] = /^T\d+\t\w+ ([\d ;]+)\t(.*)$/.exec(line) ?? [];
      if (!ranges) return [];
      const parts = ranges.split(';').map((range) => [...document.text].slice(...range.split(' ').map(Number)));
      expect(parts.map((part) => part.join('')).join(' ')).toBe(quoted);
      return squeezed(quoted);
    });
    expect(names).toEqual(document.mentions.map(({ text }) => squeezed(text)));
  }));

test('CSV has a row for each mention, and no cell that a spreadsheet would run', () =>
  holds(corpus, async (documents) => {
    const csv = await writeDocuments('csv', documents);
    const rows = parse<Record<string, string>>(csv, { bom: true, columns: true });
    expect(rows.map(({ start, end, text, uri }) => [+start, +end, text, uri || null])).toEqual(
      documents.flatMap(({ mentions }) => mentions.map(({ start, end, text, uri }) => [start, end, text, uri])),
    );
    for (const cell of rows.flatMap(Object.values)) expect(cell).not.toMatch(/(?:^|[;\t\n])[ "]*[=+@-]/);
  }));

test('HTML shows exactly the text, and holds no tag but its own', () =>
  holds(annotatedDocument, async (document) => {
    const html = await writeDocuments('html', [document]);
    const shown = /<div class="text">(.*)<\/div>/s.exec(html)![1];
    expect(decodeHTML(shown.replace(/<[^>]*>/g, ''))).toBe(document.text);
    expect(shown.match(/<mark /g) ?? []).toHaveLength(document.mentions.length);
    const article = html.slice(html.indexOf('<article>'));
    expect(article.replace(/<\/?(?:article|h2|div|a|mark|p|table|t[rhd]|html)(?: [\w-]+="[^"]*")*>/g, '')).not.toMatch(
      /[<>]/,
    );
  }));

test('linked Markdown renders as it did, apart from the links', () =>
  holds(annotatedDocument, async (document) => {
    const render = (text: string) => new MarkdownIt().render(text).replace(/<\/?a\b[^>]*>/g, '');
    expect(render(await writeDocuments('markdown', [document]))).toBe(render(document.text));
  }));

test('the readable list sends no control character to a terminal', () =>
  holds(annotatedDocument, async (document) => {
    const list = await writeDocuments('text', [{ ...document, id: `\x1b[2J${document.id}` }]);
    expect(list.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    expect(list.match(/^ +\d+:\d+ {2}/gm) ?? []).toHaveLength(document.mentions.length);
  }));
