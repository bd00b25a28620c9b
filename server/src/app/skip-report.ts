const MOST_SHOWN = 20;

/** Puts the skipped lines and notices of a build or a reader into words, and holds back all but the first few of each. */
export class SkipReport {
  skipped = 0;
  #notices = 0;
  readonly #say: (message: string) => void;

  constructor(say: (message: string) => void) {
    this.#say = say;
  }

  readonly onSkip = (place: string, line: number, cause: string): void => {
    if (++this.skipped <= MOST_SHOWN) this.#say(`${place}:${line}: skipped: ${cause}`);
  };

  readonly onNotice = (message: string): void => {
    if (++this.#notices <= MOST_SHOWN) this.#say(message);
  };

  /** Says how much was held back. */
  finish(): void {
    if (this.skipped > MOST_SHOWN) this.#say(`…and ${this.skipped - MOST_SHOWN} more skipped lines.`);
    if (this.#notices > MOST_SHOWN) this.#say(`…and ${this.#notices - MOST_SHOWN} more notices.`);
  }
}
