const WIDTH = 30;

/** A bar on a terminal; elsewhere, one line for each stage. */
export class ProgressBar {
  #stage = '';
  #drawnAt = 0;

  show(stage: string, share: number): void {
    if (!process.stderr.isTTY) {
      if (stage !== this.#stage) console.error(`${stage}…`);
    } else if (stage !== this.#stage || Date.now() - this.#drawnAt > 100) {
      const filled = Math.round(Math.min(1, share) * WIDTH);
      process.stderr.write(
        `\r\x1b[K${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${Math.floor(share * 100)}% ${stage}`,
      );
      this.#drawnAt = Date.now();
    }
    this.#stage = stage;
  }

  /** Makes room for a message. */
  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}

/** Runs work that Ctrl-C cancels cleanly. A second Ctrl-C ends the process at once. */
export async function cancellable<Result>(
  work: (signal: AbortSignal, bar: ProgressBar) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const bar = new ProgressBar();
  const cancel = (): void => controller.abort();
  process.once('SIGINT', cancel).once('SIGTERM', cancel);
  try {
    return await work(controller.signal, bar);
  } catch (error) {
    throw controller.signal.aborted ? new Error('Cancelled. Nothing was changed.') : error;
  } finally {
    process.off('SIGINT', cancel).off('SIGTERM', cancel);
    bar.clear();
  }
}
