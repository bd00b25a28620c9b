import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { fileError } from './text-files';

let drafts = 0;

/** A file that takes its name only when it is whole, so that a run that fails or is stopped spoils nothing. */
export class DraftFile {
  readonly #path: string;
  readonly #draft: string;
  #file: number | undefined;

  constructor(path: string) {
    // A file that is replaced keeps its permissions, and a symbolic link to it stays one.
    const old = fs.statSync(path, { throwIfNoEntry: false });
    this.#path = old ? fs.realpathSync(path) : path;
    this.#draft = join(dirname(this.#path), `.adel-${process.pid}-${drafts++}.part`);
    this.#attempt(() => {
      fs.mkdirSync(dirname(path), { recursive: true });
      this.#file = fs.openSync(this.#draft, 'wx', old?.mode);
      if (old) fs.fchmodSync(this.#file, old.mode);
    });
  }

  write(data: string | Uint8Array): this {
    this.#attempt(() => fs.writeFileSync(this.#file as number, data));
    return this;
  }

  keep(): void {
    this.#attempt(() => {
      this.#close();
      fs.renameSync(this.#draft, this.#path);
    });
  }

  discard(): void {
    this.#close();
    if (fs.existsSync(this.#draft)) fs.rmSync(this.#draft);
  }

  #close(): void {
    const file = this.#file;
    this.#file = undefined;
    if (file !== undefined) fs.closeSync(file);
  }

  #attempt(step: () => void): void {
    try {
      step();
    } catch (error) {
      this.discard();
      throw fileError(this.#path, error);
    }
  }
}
