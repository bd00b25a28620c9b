import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type GoldDocument, type GoldMention, UNSURE } from '../../server/src/knowledge/gold';
import { joinTokens, type TaggedToken, taggedSentences } from '../../server/src/formats/conll-reader';
import { foldName } from '../../server/src/text/tokens';
import { HONORIFICS, isNationality } from '../../server/src/text/word-lists';
import { uriOfTitle } from '../../shared/src/uris';

// The public corpora, brought to one convention: proper names only, without nationalities, honorifics or possessives.

const LABELS: Record<string, string> = {
  Person: 'per person politician scientist writer researcher musicalartist',
  Place: 'loc location country astronomicalobject place',
  Organisation: 'org organisation organization corporation group politicalparty university band',
  Work: 'creative-work product album song book poem magazine academicjournal programlang',
  Event: 'event election conference',
  Other: 'award',
};
const TYPES = new Map(
  Object.entries(LABELS).flatMap(([type, labels]) => labels.split(' ').map((label): [string, string] => [label, type])),
);

function harmonise(document: GoldDocument, types = TYPES): GoldDocument {
  const mentions = document.mentions.flatMap((mention): GoldMention[] => {
    let { start, end } = mention;
    const type = types.get(mention.type?.toLowerCase() ?? '');
    const lead = /^(?:the |(\w+)\.? (?=\p{Lu}))/u.exec(document.text.slice(start, end));
    if (lead && (!lead[1] || (type === 'Person' && HONORIFICS.has(lead[1].toLowerCase())))) start += lead[0].length;
    end -= /(?:['’]s|\.)?$/.exec(document.text.slice(start, end).replace(/(\.\w)\.$/, '$1_'))?.[0].length ?? 0;
    const text = document.text.slice(start, end);
    if (isNationality(foldName(text)))
      return /^[ -](?!and|or|is|in|as)\w/.test(document.text.slice(end, end + 5)) ? [] : [{ start, end, type: UNSURE }];
    if (!type && !/\p{Lu}/u.test(text)) return [];
    // A corpus's miscellany mixes names with terms, so it teaches nothing about a single word.
    return [
      {
        start,
        end,
        type: type ?? (/^\p{Lu}.* \p{Lu}\S+$/u.test(text) && mention.type === 'MISC' ? undefined : UNSURE),
      },
    ];
  });
  return { ...document, mentions };
}

function documentsOf(domain: string, sentences: TaggedToken[][], size: number, types = TYPES): GoldDocument[] {
  return Array.from({ length: Math.ceil(sentences.length / size) }, (_, i) =>
    harmonise({ id: `${domain}-${i}`, domain, ...joinTokens(sentences.slice(i * size, (i + 1) * size)) }, types),
  );
}

function filesIn(folder: string, pattern: RegExp): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => pattern.test(name));
  return names.sort().map((name) => readFileSync(join(folder, name), 'utf8'));
}

interface DocRed {
  sents: string[][];
  vertexSet: { sent_id: number; pos: [number, number]; type: string }[][];
}

function docRedSentences({ sents, vertexSet }: DocRed): TaggedToken[][] {
  const sentences = sents.map((words) => words.map((text) => ({ text, tag: 'O' })));
  for (const { sent_id, pos, type } of vertexSet.flat()) {
    if (type !== 'TIME' && type !== 'NUM')
      sentences[sent_id].slice(...pos).forEach((token, i) => (token.tag = `${i ? 'I' : 'B'}-${type}`));
  }
  return sentences;
}

/** GUM marks noun phrases, not names, so its capitalised stretches are left open and only its other words teach. */
function gumSentences(file: string): TaggedToken[][] {
  return file.split('\n\n').map((sentence) =>
    sentence
      .split('\n')
      .filter((line) => /^\d+\t/.test(line))
      .map((line, i) => {
        const [, text, , kind] = line.split('\t');
        return { text, tag: kind === 'PROPN' || (i > 0 && /^\p{Lu}./u.test(text)) ? 'I-open' : 'O' };
      }),
  );
}

/** Tweets tag handles and hashtags, which are not prose. */
function withoutHandles(sentences: TaggedToken[][]): TaggedToken[][] {
  const isHandle = (token?: TaggedToken): boolean => /^[@#]/.test(token?.text ?? '');
  return sentences.map((tokens) =>
    tokens.filter((token, i) => !isHandle(token) && !(isHandle(tokens[i - 1]) && tokens[i - 1].text.length === 1)),
  );
}

export function readRecognitionCorpora(data: string): GoldDocument[] {
  const files = (name: string, pattern: RegExp): string[] => filesIn(join(data, 'ner', name), pattern);
  const columns = (name: string, pattern: RegExp): TaggedToken[][] =>
    files(name, pattern).flatMap((text) => taggedSentences(text, name).flat());
  const docRed = files('redocred', /\.json$/).flatMap((text) => JSON.parse(text) as DocRed[]);
  return [
    ...documentsOf('crossner', columns('crossner', /\.txt$/), 5),
    ...documentsOf('wikigold', columns('wikigold', /conll/), 5),
    ...documentsOf('ewt', columns('uner-ewt', /\.iob2$/), 5),
    ...documentsOf('btc', withoutHandles(columns('btc', /\.conll$/)), 1),
    ...documentsOf('wnut', withoutHandles(columns('wnut17', /conll$|annotated$/)), 1),
    ...documentsOf('docred', docRed.flatMap(docRedSentences), 5),
    ...documentsOf('gum', files('gum', /\.conllu$/).flatMap(gumSentences), 5),
  ];
}

/** CrossNER's articles on music, which tell artists, albums and songs apart. */
export function readMusicCorpus(data: string): GoldDocument[] {
  const types = new Map([
    ...Array.from(TYPES.keys(), (label): [string, string] => [label, 'Other']),
    ...Object.entries({ musicalartist: 'MusicArtist', band: 'MusicArtist', album: 'SignalGroup', song: 'MusicalWork' }),
  ]);
  const files = filesIn(join(data, 'ner/crossner/music'), /\.txt$/);
  const sentences = files.flatMap((text) => taggedSentences(text, 'crossner').flat());
  return documentsOf('crossner', sentences, 5, types);
}

/** Wikipedia's own links. They are not exhaustive, so they teach the rankers only. */
export function readWikipediaCorpora(data: string): GoldDocument[] {
  const lines = (text: string): unknown[] =>
    text
      .trim()
      .split('\n')
      .map((line): unknown => JSON.parse(line));
  const articles = lines(
    gunzipSync(readFileSync(join(data, 'linking/wikipedia-links.jsonl.gz'))).toString(),
  ) as GoldDocument[];
  const hard = lines(readFileSync(join(data, 'linking/wned-wiki.jsonl'), 'utf8')) as {
    id: string;
    text: string;
    index: number[][];
    wikipedia_titles: string[];
  }[];
  const converted = hard.map(({ id, text, index, wikipedia_titles }) => ({
    id,
    text,
    mentions: index.map(([start, end], i) => ({ start, end, uri: uriOfTitle(wikipedia_titles[i]) })),
  }));
  return [...articles, ...converted].map(({ id, text, mentions }) => {
    const isName = ({ start, end }: GoldMention): boolean =>
      /^\p{Lu}/u.test(text.slice(start, end)) && !isNationality(foldName(text.slice(start, end)));
    return { id, text, domain: 'wikipedia', isPartial: true, mentions: mentions.filter(isName) };
  });
}
