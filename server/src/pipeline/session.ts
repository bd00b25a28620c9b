import type { Choice, Language, Span } from '../../../shared/src/annotation';
import { DocumentError } from '../../../shared/src/errors';
import type { TypeScheme } from '../knowledge/type-scheme';
import type { Decider, Linker } from '../link/linker';
import type { Prose } from '../text/blocks';
import { proseReader, type ProseReader } from '../text/prose';
import { Analysis } from './analysis';
import { placeSpans } from './given-spans';
import { type Reading, Readings, unread } from './readings';
import { choiceExtractor } from './ruled-mentions';
import type { Spotter } from './spotter';

/** In UTF-16 units. It is about three million words, five times the length of War and Peace. */
export const LONGEST_DOCUMENT = 20_000_000;
/** About 2,000 words. */
const BATCH_SIZE = 12_000;

export interface Stages {
  readonly spotter: Spotter;
  readonly linker: Linker;
  readonly scheme: TypeScheme;
}

export interface UpdateOptions {
  /** Pass the same array while the choices stay the same: another one means that every block is read again. */
  readonly choices?: readonly Choice[];
  /** When given, exactly these spans are typed and linked. */
  readonly spans?: readonly Span[];
  /** Awaited between batches. It may throw to stop a stale run, and the work done so far is kept. */
  readonly pause?: () => Promise<void>;
}

/** A version of a document, cut into blocks. */
export interface Version {
  readonly text: string;
  readonly prose: Prose;
  readonly readings: readonly Reading[];
  readonly isGiven: boolean;
}

/** Spots and drafts the blocks that are new, in batches. They may be of several documents. */
export async function readBlocks(
  { spotter, linker }: Stages,
  readings: readonly Reading[],
  { choices, pause }: UpdateOptions,
): Promise<void> {
  const chosen = choices?.length ? choiceExtractor(choices) : undefined;
  const open = [...new Set(readings.filter(({ result }) => !result))];
  for (let from = 0, to = 0; from < open.length; from = to) {
    if (from > 0) await pause?.();
    for (let size = 0; to < open.length && size < BATCH_SIZE; to++) size += open[to].request.block.text.length;
    const batch = open.slice(from, to).filter(({ result }) => !result);
    const spotted = await spotter.spot(
      batch.map(({ request }) => request),
      chosen,
    );
    const drafts = await linker.draft(spotted);
    batch.forEach((reading, i) => (reading.result = { spotted: spotted[i], draft: drafts[i] }));
  }
}

/** One document through its edits. Each update gives what a fresh run would, and works only on what changed. */
export class Session {
  readonly #stages: Stages;
  readonly #reader: ProseReader;
  readonly #decider: Decider<unknown>;
  #readings = new Readings();
  #choices: readonly Choice[] | undefined;

  constructor(stages: Stages, language?: Language) {
    this.#stages = stages;
    this.#decider = stages.linker.decider();
    this.#reader = proseReader(language);
  }

  async update(text: string, options: UpdateOptions = {}): Promise<Analysis> {
    const version = this.cut(text, options.choices, options.spans);
    await readBlocks(this.#stages, version.readings, options);
    return this.decide(version, options.pause);
  }

  /** The step of an update before `readBlocks`. */
  cut(text: string, choices?: readonly Choice[], spans?: readonly Span[]): Version {
    if (text.length > LONGEST_DOCUMENT) {
      throw new DocumentError(
        `The document has ${text.length.toLocaleString('en')} characters, and the limit is ${LONGEST_DOCUMENT.toLocaleString('en')}. Split it.`,
      );
    }
    const list = choices?.length ? choices : undefined;
    if (list !== this.#choices) this.#readings = new Readings();
    this.#choices = list;
    const prose = this.#reader.read(text);
    if (!spans) return { text, prose, readings: this.#readings.of(prose), isGiven: false };
    const requests = placeSpans(text, prose.blocks, spans);
    const blocks = requests.map(({ block }) => block);
    return { text, prose: { ...prose, blocks }, readings: requests.map(unread), isGiven: true };
  }

  /** The step after it. */
  async decide({ text, prose, readings, isGiven }: Version, pause: UpdateOptions['pause']): Promise<Analysis> {
    const results = readings.map(({ result }) => result as NonNullable<Reading['result']>);
    const drafts = results.map(({ draft }) => draft);
    const spotted = results.map((result) => result.spotted);
    return new Analysis(text, prose, spotted, await this.#decider.decide(drafts, pause), this.#stages.scheme, isGiven);
  }
}
