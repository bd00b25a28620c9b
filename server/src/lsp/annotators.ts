import { type Annotator, openAnnotator, type OpenOptions } from '../app/factory';

/** How long a failure to open is remembered, so that typing does not retry it at every key. */
const RETRY_AFTER = 5000;
/** How long an annotator that no open document uses is kept. */
const CLOSE_AFTER = 10_000;

/** The annotators in use. Folders with the same settings share one. */
export class Annotators {
  readonly #open = new Map<string, { annotator: Promise<Annotator>; usedAt: number }>();

  /** `stamp` is the `inputStamp` of the options. `warn` is told of the first fault in a glossary that is in use. */
  get(stamp: string, options: OpenOptions, warn: (message: string) => void): Promise<Annotator> {
    let entry = this.#open.get(stamp);
    if (!entry) {
      const notices: string[] = [];
      const annotator = openAnnotator(options, (notice) => notices.push(notice)).finally(() => {
        if (notices.length > 0) warn(notices[0] + (notices.length > 1 ? ` (and ${notices.length - 1} more)` : ''));
      });
      this.#open.set(stamp, (entry = { annotator, usedAt: 0 }));
      entry.annotator.catch(() => setTimeout(() => this.#open.delete(stamp), RETRY_AFTER).unref());
    }
    entry.usedAt = Date.now();
    return entry.annotator;
  }

  closeAllBut(stamps: ReadonlySet<string | undefined>): void {
    for (const [stamp, { annotator, usedAt }] of this.#open) {
      if (stamps.has(stamp) || Date.now() - usedAt < CLOSE_AFTER) continue;
      this.#open.delete(stamp);
      annotator.then((open) => open.close()).catch(() => undefined);
    }
  }
}
