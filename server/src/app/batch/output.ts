import { once } from 'node:events';
import { dirname } from 'node:path';
import type { Writer } from '../../formats/writer';
import type { Input } from './inputs';
import type { Outcome } from './work';

/** Takes each piece's outcome, in order. */
export interface Output {
  /** The folder where an input's results will be read. */
  folderOf(input: Input): string;
  add(input: Input, outcome: Outcome): void | Promise<void>;
  finish(): void;
  /** Drops what is not whole. */
  abandon(): void;
}

export class StandardOutput implements Output {
  readonly #writer: Writer;
  #isStarted = false;

  constructor(writer: Writer) {
    this.#writer = writer;
  }

  folderOf({ path }: Input): string {
    return dirname(path);
  }

  async add(_: Input, { parts }: Outcome): Promise<void> {
    for (const { output } of parts) {
      if (!this.#isStarted) process.stdout.write(this.#writer.header ?? '');
      this.#isStarted = true;
      if (!process.stdout.write(output)) await once(process.stdout, 'drain');
    }
  }

  finish(): void {
    if (this.#isStarted) process.stdout.write(this.#writer.footer ?? '');
  }

  abandon(): void {}
}
