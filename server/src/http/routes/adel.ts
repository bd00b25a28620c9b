import { type AnnotatedDocument, type Mention, MOST_CANDIDATES } from '../../../../shared/src/annotation';
import { annotateDocuments, type GoldDocument } from '../../app/annotate-document';
import type { Annotator } from '../../app/factory';
import { READER_NAMES, READERS, type ReaderName, readerNamed } from '../../formats/readers';
import { FORMAT_NAMES, type FormatName, formatNamed, writeDocuments } from '../../formats/writers';
import { type Answer, answerWith, type Call, readBody, Refusal } from '../call';
import { checkCandidateWork, Parameters } from '../parameters';

type Task = 'extract' | 'link' | 'nerd';

function readerOf({ mediaType }: Call): ReaderName {
  const reader = READER_NAMES.find((name) => readerNamed(name).mediaTypes.includes(mediaType));
  if (reader) return reader;
  const known = READER_NAMES.flatMap((name) => readerNamed(name).mediaTypes);
  throw new Refusal(`Content-Type must be one of: ${known.join(', ')}.`, 415);
}

/** JSON or NIF, whichever Accept names first, and otherwise NIF only for NIF. */
function defaultAnswer({ accept, mediaType }: Call, reader: ReaderName): { format: FormatName; mediaType: string } {
  const wanted = /application\/json|text\/turtle|application\/x-turtle/i.exec(accept)?.[0].toLowerCase();
  const type = wanted ?? (reader === 'nif' ? mediaType : 'application/json');
  return { format: READERS.nif.mediaTypes.includes(type) ? 'nif' : 'jsonl', mediaType: type };
}

/** GERBIL has one address for all its experiments, so spans in NIF are kept on every route. */
function keepsSpans(task: Task, reader: ReaderName, { mentions }: GoldDocument): boolean {
  return task === 'link' ? Boolean(readerNamed(reader).isCorpus) : reader === 'nif' && mentions.length > 0;
}

function withoutLink(mention: Mention): Mention {
  if (mention.kind !== 'entity') return mention;
  const { start, end, text, kind, type, types } = mention;
  return { start, end, text, kind, type, types, uri: null };
}

function readDocuments(task: Task, reader: ReaderName, call: Call): Promise<GoldDocument[]> {
  return readBody(call, async (text, name) => {
    const documents = await readerNamed(reader).read(text, name, task === 'link' || reader === 'nif');
    if (task === 'link' && reader === 'jsonl' && !(JSON.parse(text) as Partial<GoldDocument>).mentions)
      throw new Refusal('There are no "mentions" to link. To find the names too, use /v1/nerd.');
    return documents;
  });
}

async function answer(task: Task, call: Call, annotator: Annotator): Promise<Answer> {
  const reader = readerOf(call);
  const parameters = new Parameters(call.query).allowOnly(['format', 'candidates', 'explain']);
  const named = parameters.choice('format', FORMAT_NAMES);
  const { format, mediaType } = named
    ? { format: named, mediaType: formatNamed(named).mediaType }
    : defaultAnswer(call, reader);
  const candidates = parameters.number('candidates', 1, MOST_CANDIDATES, true);
  const explain = parameters.choice('explain', ['true', 'false']) === 'true';

  const documents = await readDocuments(task, reader, call);
  if (documents.length > 1 && (formatNamed(format).isSingle || mediaType === 'application/json'))
    throw new Refusal('That format holds one document, and the request has several. Ask for format=nif or jsonl.');
  checkCandidateWork(
    documents.reduce((sum, { text, mentions }) => sum + text.length + mentions.length * 5, 0),
    candidates,
  );
  const annotated: AnnotatedDocument[] = [];
  for (const document of documents) {
    const [result] = await annotateDocuments(annotator, [document], keepsSpans(task, reader, document), {
      candidates,
      explain,
    });
    annotated.push(task === 'extract' ? { ...result, mentions: result.mentions.map(withoutLink) } : result);
  }
  return answerWith(await writeDocuments(format, annotated), mediaType);
}

export const extract = answer.bind(null, 'extract');
export const link = answer.bind(null, 'link');
export const nerd = answer.bind(null, 'nerd');
