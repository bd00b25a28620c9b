import { AdelError } from '../../../shared/src/errors';
import { canonicalUri, DBPEDIA } from '../../../shared/src/uris';
import type { GoldDocument, GoldMention } from '../knowledge/gold';

export interface TaggedToken {
  text: string;
  /** `O`, or a type after `B-`, `I-`, `E-` or `S-`. */
  tag: string;
  /** A URI, or `NIL`. */
  link?: string;
}

const TAG = /^(?:O|[BIESLU]-.+)$/;
const DOCUMENT_START = /^-DOCSTART-/im;
const SHORT_TYPES: Record<string, string> = {
  PER: 'Person',
  LOC: 'Place',
  GPE: 'Place',
  ORG: 'Organisation',
  MISC: 'Other',
};

/** The sentences of each document. A line has a token, perhaps after its number, and its last tag is the name's. */
export function taggedSentences(text: string, name: string): TaggedToken[][][] {
  const documents: TaggedToken[][][] = [[[]]];
  text.split(/\r\n?|\n/).forEach((line, i) => {
    const sentences = documents[documents.length - 1];
    const fields = line.trim().split(line.includes('\t') ? '\t' : / +/);
    const at = fields.findLastIndex((field, place) => place > 0 && TAG.test(field));
    if (DOCUMENT_START.test(line)) documents.push([[]]);
    else if (line.trim() === '' || (fields.length === 1 && TAG.test(fields[0]))) sentences.push([]);
    else if (at > 0 && !/^# \S+( id)? =/.test(line)) {
      if (fields[at].startsWith('B-') && fields[0].startsWith(DBPEDIA))
        throw new AdelError(`${name}:${i + 1}: expected the token first, then its tag, then its link.`);
      const tokens = sentences[sentences.length - 1];
      const isNumbered =
        at > 1 && fields[0] === String(tokens.length + 1) && !/^[A-Z$]+$/.test(fields.length === 4 ? fields[1] : '');
      tokens.push({
        text: fields[isNumbered ? 1 : 0],
        tag: fields[at],
        link: fields.slice(at + 1).find((field) => /^(?:\w+:\S|NIL)/.test(field)),
      });
    } else if (!line.startsWith('#'))
      throw new AdelError(`${name}:${i + 1}: expected a token and a tag such as O or B-PER.`);
  });
  return documents.map((sentences) => sentences.filter(({ length }) => length > 0)).filter(({ length }) => length > 0);
}

/** Writes tokens out as running text, with the spaces where people put them. */
export function joinTokens(sentences: readonly TaggedToken[][]): Pick<GoldDocument, 'text' | 'mentions'> {
  let text = '';
  const mentions: GoldMention[] = [];
  for (const tokens of sentences) {
    let isQuoted = false;
    let isGlued = text === '';
    tokens.forEach(({ text: token, tag, link }, i) => {
      if (token === '"') isQuoted = !isQuoted;
      const closes =
        /^(?:[.,;:!?)\]%-]+|['’]s?|n['’]t|['’](?:ll|re|ve|m|d))$/.test(token) || (token === '"' && !isQuoted);
      text += (isGlued || closes ? '' : ' ') + token;
      isGlued = /^[([$-]$/.test(token) || (token === '"' && isQuoted);
      if (tag === 'O') return;
      const type = tag.slice(2);
      const continues = /^[IEL]/.test(tag) && i > 0 && tokens[i - 1].tag.slice(2) === type;
      if (continues) mentions[mentions.length - 1].end = text.length;
      else
        mentions.push({
          start: text.length - token.length,
          end: text.length,
          type,
          uri: link && (link.startsWith('NIL') ? null : canonicalUri(link)),
        });
    });
  }
  return { text, mentions };
}

export function readConll(text: string, name: string): GoldDocument[] {
  // A file without document breaks is cut into short documents, since its sentences may be unrelated.
  const documents = taggedSentences(text, name);
  if (documents.length === 0) throw new AdelError(`${name}: it has no tokens.`);
  const groups = DOCUMENT_START.test(text)
    ? documents
    : documents[0].flatMap((_, i, all) => (i % 10 === 0 ? [all.slice(i, i + 10)] : []));
  return groups.map((sentences, i) => {
    const joined = joinTokens(sentences);
    const mentions = joined.mentions.map((mention) => ({
      ...mention,
      type: SHORT_TYPES[mention.type ?? ''] ?? mention.type,
    }));
    return { id: `${name}#${i + 1}`, text: joined.text, mentions };
  });
}
