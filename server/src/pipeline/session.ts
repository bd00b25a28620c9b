import type { Choice, Language, Span } from '../../../shared/src/annotation';
import { DocumentError } from '../../../shared/src/errors';
import type { Extractor } from '../extract/extractor';
import type { TypeScheme } from '../knowledge/type-scheme';
import type { Decider, Linker } from '../link/linker';
import type { Block, Prose } from '../text/blocks';
import { proseReader, type ProseReader } from '../text/prose';
import { Analysis } from './analysis';
import { placeSpans } from './given-spans';
import { choiceExtractor, entityLinks } from './rulings';
import type { BlockRequest, Spotted, Spotter } from './spotter';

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

/** The work on one block, which holds wherever the same block stands. */
interface Reading {
  readonly request: BlockRequest;
  result?: { spotted: Spotted; draft: unknown };
  round: number;
}

function cacheKey({ block, links }: BlockRequest): string {
  return links.length === 0 ? block.text : block.text + JSON.stringify(links);
}

function isSameBlock(reading: Reading | undefined, { text, kind, links }: Block): boolean {
  const known = reading?.request.block;
  return known?.text === text && known.kind === kind && links.length === 0 && known.links.length === 0;
}

/** One document through its edits. Each update gives what a fresh run would, and works only on what changed. */
export class Session {
  readonly #stages: Stages;
  readonly #reader: ProseReader;
  readonly #decider: Decider<unknown>;
  #readings = new Map<string, Reading[]>();
  #sequence: Reading[] = [];
  #choices: { list: readonly Choice[]; extractor: Extractor } | undefined;
  #round = 0;

  constructor(stages: Stages, language?: Language) {
    this.#stages = stages;
    this.#decider = stages.linker.decider();
    this.#reader = proseReader(language);
  }

  async update(text: string, { choices, spans, pause }: UpdateOptions = {}): Promise<Analysis> {
    if (text.length > LONGEST_DOCUMENT) {
      throw new DocumentError(
        `The document has ${text.length.toLocaleString('en')} characters, and the limit is ${LONGEST_DOCUMENT.toLocaleString('en')}. Split it.`,
      );
    }
    this.#useChoices(choices?.length ? choices : undefined);
    let prose = this.#reader.read(text);
    let readings: Reading[];
    if (spans) {
      const requests = placeSpans(text, prose.blocks, spans);
      prose = { ...prose, blocks: requests.map(({ block }) => block) };
      readings = requests.map((request) => ({ request, round: 0 }));
    } else readings = this.#readingsOf(prose);

    const results = await this.#complete(readings, pause);
    const decisions = await this.#decider.decide(
      results.map(({ draft }) => draft),
      pause,
    );
    return new Analysis(
      text,
      prose,
      results.map(({ spotted }) => spotted),
      decisions,
      this.#stages.scheme,
      spans !== undefined,
    );
  }

  #useChoices(list: readonly Choice[] | undefined): void {
    if (list === this.#choices?.list) return;
    this.#choices = list && { list, extractor: choiceExtractor(list) };
    this.#readings = new Map();
    this.#sequence = [];
  }

  #readingsOf(prose: Prose): Reading[] {
    const round = ++this.#round;
    const before = this.#sequence;
    const readingOf = (block: Block, i: number): Reading => {
      // Most blocks are where they were, counting from one end or the other. A link may depend on another block.
      const shifted = i + before.length - prose.blocks.length;
      const same = isSameBlock(before[i], block) ? before[i] : isSameBlock(before[shifted], block) && before[shifted];
      if (same) return ((same.round = round), same);
      const request = { block, links: entityLinks(block, prose) };
      const key = cacheKey(request);
      let alike = this.#readings.get(key);
      if (!alike) this.#readings.set(key, (alike = []));
      const reading =
        alike.find((known) => known.request.block.kind === block.kind) ?? alike[alike.push({ request, round }) - 1];
      reading.round = round;
      return reading;
    };
    const readings = (this.#sequence = prose.blocks.map(readingOf));
    // Sweeping costs as much as looking every block up, so it waits until there is something to gain.
    if (this.#readings.size > readings.length * 1.25 + 20) {
      for (const [key, alike] of this.#readings)
        if (alike.every((reading) => reading.round !== round)) this.#readings.delete(key);
    }
    return readings;
  }

  /** Spots and drafts the blocks that are new, in batches. */
  async #complete(
    readings: readonly Reading[],
    pause: UpdateOptions['pause'],
  ): Promise<NonNullable<Reading['result']>[]> {
    const { spotter, linker } = this.#stages;
    const choices = this.#choices?.extractor;
    const open = [...new Set(readings.filter(({ result }) => !result))];
    for (let from = 0, to = 0; from < open.length; from = to) {
      if (from > 0) await pause?.();
      for (let size = 0; to < open.length && size < BATCH_SIZE; to++) size += open[to].request.block.text.length;
      const batch = open.slice(from, to).filter(({ result }) => !result);
      const spotted = await spotter.spot(
        batch.map(({ request }) => request),
        choices,
      );
      const drafts = await linker.draft(spotted);
      batch.forEach((reading, i) => (reading.result = { spotted: spotted[i], draft: drafts[i] }));
    }
    return readings.map(({ result }) => result as NonNullable<Reading['result']>);
  }
}
