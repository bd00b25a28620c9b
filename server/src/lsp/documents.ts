import { EventEmitter } from 'node:events';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Language } from '../../../shared/src/annotation';
import { AdelError } from '../../../shared/src/errors';
import type { Client } from './client';
import { OpenDocument, type Snapshot } from './open-document';
import type { Workspace } from './workspace';

/** Choices, glossaries and indexes may be changed by anyone, and not every editor can watch files. */
const POLL_EVERY = 1000;

const LANGUAGES = new Map<string, Language>([
  ['markdown', 'markdown'],
  ['plaintext', 'plaintext'],
  // Neovim's and Helix's name for it.
  ['text', 'plaintext'],
]);

/** `setup` says that a document's settings, indexes or choices have changed. */
type Events = Record<'open' | 'edit' | 'save' | 'close' | 'setup', [OpenDocument]>;

/** The open documents, kept in step with the editor. */
export class Documents extends EventEmitter<Events> {
  readonly #open = new Map<string, OpenDocument>();
  readonly #workspace: Workspace;

  constructor({ connection }: Client, workspace: Workspace) {
    super();
    this.#workspace = workspace;
    connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
      const language = LANGUAGES.get(languageId);
      if (!language) return;
      const document = new OpenDocument(TextDocument.create(uri, languageId, version, text), language, workspace);
      this.#close(uri);
      this.#open.set(uri, document);
      this.emit('open', document);
    });
    connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
      const document = this.#open.get(uri);
      if (!document) return;
      TextDocument.update(document.text, contentChanges, version);
      document.invalidate();
      this.emit('edit', document);
    });
    connection.onDidSaveTextDocument(({ textDocument: { uri } }) => {
      if (this.#open.has(uri)) this.emit('save', this.get(uri));
    });
    connection.onDidCloseTextDocument(({ textDocument: { uri } }) => this.#close(uri));
    workspace.onChange = () => void this.refresh();
    setInterval(workspace.onChange, POLL_EVERY).unref();
  }

  all(): OpenDocument[] {
    return [...this.#open.values()];
  }

  /** For a command, which should say why it cannot work. */
  get(uri: string): OpenDocument {
    const document = this.#open.get(uri);
    if (!document) throw new AdelError('Open a Markdown or plain text document first.');
    return document;
  }

  /** For what the editor asks unbidden. It gives nothing if the document is left alone or has a problem. */
  async active(uri: string): Promise<Snapshot | undefined> {
    const document = this.#open.get(uri);
    return (await document?.isActive()) ? document?.snapshot().catch(() => undefined) : undefined;
  }

  async refresh(): Promise<void> {
    const stamps = this.all().map(async (document) => {
      if ((await document.refresh()) && !document.isClosed) this.emit('setup', document);
      return (await document.setup).stamp;
    });
    this.#workspace.annotators.closeAllBut(new Set(await Promise.all(stamps)));
  }

  #close(uri: string): void {
    const document = this.#open.get(uri);
    if (!document) return;
    this.#open.delete(uri);
    document.isClosed = true;
    document.invalidate();
    this.emit('close', document);
  }
}
