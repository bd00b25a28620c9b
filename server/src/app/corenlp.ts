import { once } from 'node:events';
import { type IncomingMessage, request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { text as readBody } from 'node:stream/consumers';
import { AdelError, messageOf } from '../../../shared/src/errors';
import { isPrivateChannel, serverUrl } from '../../../shared/src/servers';
import type { Extraction, RemoteExtractor } from '../extract/extractor';
import { type Passage, tokensIn } from '../extract/passage';
import { withoutMarks } from '../text/marks';
import type { ProfileFile } from './profile-file';

/** The paper's three, in the order in which the server lets them overrule each other. */
const STOCK_MODELS = new Map([
  ['3class', 'edu/stanford/nlp/models/ner/english.all.3class.distsim.crf.ser.gz'],
  ['7class', 'edu/stanford/nlp/models/ner/english.muc.7class.distsim.crf.ser.gz'],
  ['4class', 'edu/stanford/nlp/models/ner/english.conll.4class.distsim.crf.ser.gz'],
]);
// MISC is left out, since it is mostly adjectives such as "French". Dates and numbers are found locally, with values.
const STOCK_TYPES = { PERSON: 'Person', LOCATION: 'Place', ORGANIZATION: 'Organisation' };
/** The server gives no probabilities. With this one, its span yields only to one that the own tagger is sure of. */
const PROBABILITY = 0.6;
/** In milliseconds. The first request makes the server load its models. */
const TIMEOUT = 120_000;
const CONNECT_TIMEOUT = 10_000;
/** Ends a sentence, so that a passage is tagged alike in any batch. */
const SEPARATOR = '\n\n';
/** A server trims the text, which would shift the offsets if it began with a space. */
const OPENING = `.${SEPARATOR}`;

interface TaggedToken {
  readonly characterOffsetBegin: number;
  readonly characterOffsetEnd: number;
  readonly ner?: string;
}

interface TaggedSpan {
  readonly start: number;
  end: number;
  readonly tag: string;
}

function spansOf(tokens: readonly TaggedToken[]): TaggedSpan[] {
  const spans: TaggedSpan[] = [];
  tokens.forEach(({ characterOffsetBegin: start, characterOffsetEnd: end, ner = 'O' }, i) => {
    const tag = ner.replace(/^[BI]-/, '');
    if (i > 0 && spans[spans.length - 1].tag === tag && !ner.startsWith('B-')) spans[spans.length - 1].end = end;
    else spans.push({ start, end, tag });
  });
  return spans;
}

/** Finds names with the recognisers of a Stanford CoreNLP server, one request a batch. */
export class CoreNlpExtractor implements RemoteExtractor {
  readonly #server: string;
  readonly #url: string;
  readonly #types: ReadonlyMap<string, string>;

  constructor({ url, models = [...STOCK_MODELS.keys()], types = STOCK_TYPES }: NonNullable<ProfileFile['corenlp']>) {
    const properties = {
      annotators: 'tokenize,ner',
      enforceRequirements: 'false',
      outputFormat: 'json',
      'ssplit.newlineIsSentenceBreak': 'two',
      'ner.model': models.map((model) => STOCK_MODELS.get(model) ?? model).join(','),
      'ner.applyFineGrained': 'false',
      'ner.applyNumericClassifiers': 'false',
      'ner.buildEntityMentions': 'false',
      'ner.useSUTime': 'false',
    };
    this.#server = serverUrl(url, 'the CoreNLP server', 'ADEL_CORENLP_PASSWORD');
    this.#url = `${this.#server}/?properties=${encodeURIComponent(JSON.stringify(properties))}`;
    this.#types = new Map(Object.entries(types));
  }

  async extract(passages: readonly Passage[], onSent: () => void): Promise<Extraction[][]> {
    const text = OPENING + passages.map((passage) => withoutMarks(passage.text)).join(SEPARATOR);
    const found = passages.map((): Extraction[] => []);
    let [at, offset] = [0, OPENING.length];
    for (const { start, end, tag } of await this.#tag(text, onSent)) {
      const type = this.#types.get(tag);
      if (type === undefined) continue;
      while (at < passages.length - 1 && start >= offset + passages[at].text.length)
        offset += passages[at++].text.length + SEPARATOR.length;
      const range = tokensIn(passages[at], start - offset, end - offset);
      if (range) found[at].push({ ...range, kind: 'entity', probability: PROBABILITY, type });
    }
    return found;
  }

  async #tag(text: string, onSent: () => void): Promise<TaggedSpan[]> {
    const { status, body } = await this.#post(text, onSent).catch((error: NodeJS.ErrnoException) => {
      throw this.#error(`cannot be reached: ${messageOf(error) || error.code}`);
    });
    if (status === 401)
      throw this.#error(
        isPrivateChannel(this.#server)
          ? 'needs the right ADEL_CORENLP_USERNAME and ADEL_CORENLP_PASSWORD'
          : 'asks for a password, which ADEL sends to another machine only over HTTPS',
      );
    if (status !== 200) throw this.#error(`answered ${status}: ${body.replace(/\s+/g, ' ').trim().slice(0, 300)}`);
    try {
      const { sentences } = JSON.parse(body) as { sentences: { tokens: TaggedToken[] }[] };
      return sentences.flatMap(({ tokens }) => spansOf(tokens));
    } catch {
      throw this.#error('did not answer as CoreNLP does. Check the URL');
    }
  }

  /** Unlike `fetch`, this tells when the request has left. */
  async #post(text: string, onSent: () => void): Promise<{ status?: number; body: string }> {
    const { ADEL_CORENLP_USERNAME: user = '', ADEL_CORENLP_PASSWORD: password } = process.env;
    const request = (this.#url.startsWith('https:') ? httpsRequest : httpRequest)(this.#url, {
      method: 'POST',
      agent: false,
      timeout: CONNECT_TIMEOUT,
      auth: password && isPrivateChannel(this.#server) ? `${user}:${password}` : undefined,
      headers: { 'Content-Type': 'text/plain; charset=utf-8' },
    });
    // This replaces the first time-out once the socket has connected.
    request.setTimeout(TIMEOUT).on('timeout', () => request.destroy(new Error('it did not answer in time')));
    const [response] = (await once(request.on('error', () => {}).end(text, onSent), 'response')) as [IncomingMessage];
    return { status: response.statusCode, body: await readBody(response) };
  }

  #error(cause: string): AdelError {
    return new AdelError(`CoreNLP at ${this.#server} ${cause}.`);
  }
}
