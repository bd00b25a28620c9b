import { setImmediate } from 'node:timers/promises';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Choice, Language } from '../../../shared/src/annotation';
import { AdelError } from '../../../shared/src/errors';
import type { Analysis, Annotator, Session } from '../app/factory';
import { fileName, isSameSetup, type Setup, type Workspace } from './workspace';

/** In UTF-16 units: about 350,000 words. */
export const LONGEST_IN_EDITOR = 2_000_000;

export class TooLongError extends AdelError {}

/** A document's analysis with all that went into it. Use it before the next `await`, since `text` follows the edits. */
export interface Snapshot {
  readonly text: TextDocument;
  readonly version: number;
  readonly language: Language;
  readonly setup: Setup;
  readonly annotator: Annotator;
  readonly choices: readonly Choice[];
  readonly analysis: Analysis;
}

/** A document in the editor. It is analysed when someone asks, and a run that an edit overtakes is dropped. */
export class OpenDocument {
  readonly text: TextDocument;
  readonly language: Language;
  /** Whether the user has asked for it to be annotated, whatever the settings say. */
  isRequested = false;
  isClosed = false;
  readonly #workspace: Workspace;
  #setup: Promise<Setup>;
  /** The choices of an untitled document, which have no file to go to. */
  #unsavedChoices: readonly Choice[] = [];
  #choices?: { stored: readonly Choice[]; all: readonly Choice[] };
  #session?: { annotator: Annotator; session: Session };
  /** The run for the present text and setup, if one has started. */
  #current?: Promise<Snapshot>;
  /** A session takes one update at a time. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(text: TextDocument, language: Language, workspace: Workspace) {
    this.text = text;
    this.language = language;
    this.#workspace = workspace;
    this.#setup = workspace.setupOf(text.uri);
  }

  get setup(): Promise<Setup> {
    return this.#setup;
  }

  get unsavedChoices(): readonly Choice[] {
    return this.#unsavedChoices;
  }

  set unsavedChoices(choices: readonly Choice[]) {
    this.#unsavedChoices = choices;
    this.#choices = undefined;
    this.invalidate();
  }

  /** Whether it gets marks, hovers and actions without being asked. */
  async isActive(): Promise<boolean> {
    const { isExcluded, settings } = await this.#setup;
    return this.isRequested || (!isExcluded && settings.run !== 'manual');
  }

  invalidate(): void {
    this.#current = undefined;
  }

  /** Looks at its settings, indexes and choices again, and says whether they have changed. */
  async refresh(): Promise<boolean> {
    const [before, after] = [this.#setup, this.#workspace.setupOf(this.text.uri)];
    // Requests that arrive meanwhile wait for the answer, so that none sees settings older than itself.
    this.#setup = Promise.all([before, after]).then(([a, b]) => {
      if (isSameSetup(a, b)) return a;
      this.invalidate();
      return b;
    });
    return (await this.#setup) !== (await before);
  }

  /** The analysis of the latest text. */
  async snapshot(): Promise<Snapshot> {
    for (;;) {
      await this.#setup;
      if (this.isClosed) throw new AdelError('The document was closed.');
      const run = (this.#current ??= this.#start());
      await run.catch(() => undefined);
      if (run === this.#current) return run;
    }
  }

  #start(): Promise<Snapshot> {
    const pause = async (): Promise<void> => {
      // This lets the edits that are waiting arrive.
      await setImmediate();
      if (run !== this.#current) throw new Error('The run is stale.');
    };
    const run: Promise<Snapshot> = this.#queue.then(pause).then(() => this.#analyse(pause));
    this.#queue = run.catch(() => undefined);
    return run;
  }

  async #analyse(pause: () => Promise<void>): Promise<Snapshot> {
    const { text, language } = this;
    const setup = await this.#setup;
    if (text.getText().length > LONGEST_IN_EDITOR) {
      const limit = LONGEST_IN_EDITOR.toLocaleString('en');
      throw new TooLongError(
        `${fileName(text.uri)} has over ${limit} characters, so it is not marked. Split it, or use "adel annotate".`,
      );
    }
    const annotator = await setup.annotator();
    if (this.#session?.annotator !== annotator) this.#session = { annotator, session: annotator.session(language) };
    if (this.#choices?.stored !== setup.choices)
      this.#choices = { stored: setup.choices, all: [...setup.choices, ...this.#unsavedChoices] };
    const [choices, version] = [this.#choices.all, text.version];
    const analysis = await this.#session.session.update(text.getText(), { choices, pause });
    return { text, version, language, setup, annotator, choices, analysis };
  }
}
