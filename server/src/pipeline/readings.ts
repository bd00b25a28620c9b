import type { Block, Prose } from '../text/blocks';
import { entityLinks } from './ruled-mentions';
import type { BlockRequest, Spotted } from './spotter';

/** The work on one block, which holds wherever the same block stands. */
export interface Reading {
  readonly request: BlockRequest;
  result: { spotted: Spotted; draft: unknown } | undefined;
  round: number;
}

export const unread = (request: BlockRequest): Reading => ({ request, result: undefined, round: 0 });

function cacheKey({ block, links }: BlockRequest): string {
  return links.length === 0 ? block.text : block.text + JSON.stringify(links);
}

function isSameBlock({ request: { block: known } }: Reading, { text, kind, links }: Block): boolean {
  return known.text === text && known.kind === kind && links.length === 0 && known.links.length === 0;
}

/** The readings of one document's blocks, kept from each version to the next. */
export class Readings {
  readonly #byText = new Map<string, Reading[]>();
  #sequence: Reading[] = [];
  #round = 0;

  of(prose: Prose): Reading[] {
    const round = ++this.#round;
    const readings = prose.blocks.map((block, i) => this.#inPlace(prose, i) ?? this.#anywhere(block, prose));
    for (const reading of readings) reading.round = round;
    // Sweeping costs as much as looking every block up, so it waits until there is something to gain.
    if (this.#byText.size > readings.length * 1.25 + 20) {
      for (const [key, alike] of this.#byText)
        if (alike.every((reading) => reading.round !== round)) this.#byText.delete(key);
    }
    return (this.#sequence = readings);
  }

  /** Most blocks are where they were, counting from one end or the other. A link may depend on another block. */
  #inPlace({ blocks }: Prose, i: number): Reading | undefined {
    const before = this.#sequence;
    const shifted = i + before.length - blocks.length;
    if (i < before.length && isSameBlock(before[i], blocks[i])) return before[i];
    return shifted >= 0 && isSameBlock(before[shifted], blocks[i]) ? before[shifted] : undefined;
  }

  #anywhere(block: Block, prose: Prose): Reading {
    const request = { block, links: entityLinks(block, prose) };
    const key = cacheKey(request);
    const alike = this.#byText.get(key) ?? [];
    const known = alike.find((reading) => reading.request.block.kind === block.kind);
    if (known) return known;
    const reading = unread(request);
    this.#byText.set(key, [...alike, reading]);
    return reading;
  }
}
