import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import {
  type ClientCapabilities,
  type CodeAction,
  createMessageConnection,
  type Diagnostic,
  type Hover,
  type MarkupContent,
  type MessageConnection,
  type PublishDiagnosticsParams,
  type Range,
  type TextDocumentEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver-protocol/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import type { Commands, Requests } from '../../shared/src/messages';
import { packagePath } from '../../shared/src/package-root';

const CAPABILITIES: ClientCapabilities = {
  workspace: { configuration: true, workspaceFolders: true, workspaceEdit: { documentChanges: true } },
  window: { showDocument: { support: true } },
};

export interface ClientOptions {
  /** The `adel` settings of each workspace folder, by its path. */
  readonly folders: Record<string, object>;
  readonly capabilities?: ClientCapabilities;
  readonly env?: NodeJS.ProcessEnv;
  readonly nodeOptions?: readonly string[];
}

/** An editor without a screen. It talks to the built server over standard input and output. */
export class LspClient {
  readonly process: ChildProcessWithoutNullStreams;
  readonly connection: MessageConnection;
  readonly folder: string;
  /** Picks the answer to a question from the server. */
  answer: (titles: string[]) => string | undefined = () => undefined;
  readonly #options: ClientOptions;
  readonly #received: { method: string; params: unknown }[] = [];
  readonly #events = new EventEmitter();

  constructor(options: ClientOptions) {
    const { folders, env, nodeOptions = [] } = options;
    this.#options = options;
    this.folder = Object.keys(folders)[0];
    this.process = spawn(process.execPath, [...nodeOptions, packagePath('dist/server.mjs'), '--stdio'], { env });
    this.process.stderr.pipe(process.stderr);
    this.connection = createMessageConnection(this.process.stdout, this.process.stdin);
    const record = (method: string, params: unknown): void => {
      this.#received.push({ method, params });
      this.#events.emit('message');
    };
    this.connection.onNotification(record);
    this.connection.onRequest('window/showDocument', (params) => record('window/showDocument', params));
    this.connection.onRequest('client/registerCapability', () => null);
    this.connection.onRequest('workspace/configuration', ({ items }: { items: { scopeUri?: string }[] }) =>
      items.map(({ scopeUri }) => folders[scopeUri ? URI.parse(scopeUri).fsPath : this.folder]),
    );
    this.connection.onRequest('window/showMessageRequest', ({ actions }: { actions: { title: string }[] }) => {
      const title = this.answer(actions.map((action) => action.title));
      return title ? { title } : null;
    });
    this.connection.listen();
  }

  async start(): Promise<this> {
    const { folders, capabilities = CAPABILITIES } = this.#options;
    await this.connection.sendRequest('initialize', {
      processId: process.pid,
      rootUri: null,
      workspaceFolders: Object.keys(folders).map((path) => ({ name: path, uri: URI.file(path).toString() })),
      capabilities,
      initializationOptions: { customMessages: true, adel: folders[this.folder] },
    });
    await this.connection.sendNotification('initialized', {});
    return this;
  }

  async stop(): Promise<void> {
    await this.connection.sendRequest('shutdown');
    await Promise.all([once(this.process, 'exit'), this.connection.sendNotification('exit')]);
    this.connection.dispose();
  }

  /** Adds to the settings of the first folder. */
  configure(settings: object): void {
    Object.assign(this.#options.folders[this.folder], settings);
    void this.connection.sendNotification('workspace/didChangeConfiguration', { settings: null });
  }

  /** `name` is a path from the first folder, or a URI. */
  open(name: string, text: string, language = name.endsWith('.txt') ? 'plaintext' : 'markdown'): Tab {
    const uri = /^\w{2,}:/.test(name) ? name : URI.file(join(this.folder, name)).toString();
    const textDocument = { uri, languageId: language, version: 1, text };
    void this.connection.sendNotification('textDocument/didOpen', { textDocument });
    return new Tab(this, TextDocument.create(uri, language, 1, text));
  }

  request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
  ): Promise<Requests[Method]['result']> {
    return this.connection.sendRequest(method, params);
  }

  async execute<Name extends keyof Commands>(command: Name, argument: Commands[Name]): Promise<void> {
    await this.connection.sendRequest('workspace/executeCommand', { command, arguments: [argument] });
  }

  /** All that the server has sent with a method. */
  received<Params>(method: string): Params[] {
    return this.#received.filter((one) => one.method === method).map(({ params }) => params as Params);
  }

  /** What the user has been told. */
  messages(): string[] {
    return this.received<{ message: string }>('window/showMessage').map(({ message }) => message);
  }

  /** Waits for the server to send what makes `find` give something. */
  async until<Found>(find: () => Found | undefined): Promise<Found> {
    while (find() === undefined) await once(this.#events, 'message');
    return find() as Found;
  }
}

/** A document that is open in an `LspClient`. A place in it is an offset, or the first occurrence of some text. */
export class Tab {
  readonly uri: string;
  readonly #client: LspClient;
  readonly #document: TextDocument;

  constructor(client: LspClient, document: TextDocument) {
    this.uri = document.uri;
    this.#client = client;
    this.#document = document;
  }

  get text(): string {
    return this.#document.getText();
  }

  rangeOf(place: string | number, length = typeof place === 'string' ? place.length : 0): Range {
    const start = typeof place === 'string' ? this.text.indexOf(place) : place;
    if (start < 0) throw new Error(`The document has no "${place}".`);
    return { start: this.#document.positionAt(start), end: this.#document.positionAt(start + length) };
  }

  textAt(range: Range): string {
    return this.#document.getText(range);
  }

  edit(range: Range, text: string): void {
    this.#change([{ range, text }]);
  }

  type(text: string, at = this.text.length): void {
    for (const key of text) this.edit(this.rangeOf((at += key.length) - key.length), key);
  }

  apply(edit: WorkspaceEdit | null | undefined): void {
    const edits = edit?.changes?.[this.uri] ?? (edit?.documentChanges?.[0] as TextDocumentEdit | undefined)?.edits;
    if (edits) this.#change([{ text: TextDocument.applyEdits(this.#document, edits) }]);
  }

  notify(event: 'didSave' | 'didClose'): void {
    void this.#client.connection.sendNotification(`textDocument/${event}`, { textDocument: { uri: this.uri } });
  }

  published(): PublishDiagnosticsParams[] {
    const all = this.#client.received<PublishDiagnosticsParams>('textDocument/publishDiagnostics');
    return all.filter(({ uri }) => uri === this.uri);
  }

  /** The latest diagnostics, once there are any for the present text. */
  diagnostics(): Promise<Diagnostic[]> {
    return this.#client.until(
      () => this.published().findLast(({ version }) => version === this.#document.version)?.diagnostics,
    );
  }

  async names(): Promise<string[]> {
    return (await this.diagnostics()).map(({ range }) => this.textAt(range));
  }

  /** Sends a `textDocument` request for a position. */
  ask<Result>(method: string, place: string | number, rest: object = {}): Promise<Result> {
    const params = { textDocument: { uri: this.uri }, position: this.rangeOf(place).start, ...rest };
    return this.#client.connection.sendRequest(`textDocument/${method}`, params);
  }

  async hover(place: string | number): Promise<string | undefined> {
    return ((await this.ask<Hover | null>('hover', place))?.contents as MarkupContent | undefined)?.value;
  }

  /** The actions for a selection of some text. */
  actions(place: string, context: object = {}): Promise<CodeAction[]> {
    return this.ask('codeAction', place, { range: this.rangeOf(place), context: { diagnostics: [], ...context } });
  }

  /** Carries out the first action whose title starts so. */
  async act(place: string, title: string): Promise<void> {
    const actions = await this.actions(place);
    const action = actions.find((one) => one.title.startsWith(title));
    if (!action) throw new Error(`There is no "${title}" among: ${actions.map((one) => one.title).join('; ')}`);
    this.apply(action.edit);
    if (action.command) await this.#client.connection.sendRequest('workspace/executeCommand', action.command);
  }

  /** Says whether that changed anything. */
  async link(which: 'first' | 'all'): Promise<boolean> {
    const edit = await this.#client.request('adel/linkDocument', { uri: this.uri, which });
    this.apply(edit);
    return edit !== null;
  }

  #change(contentChanges: { range?: Range; text: string }[]): void {
    const version = this.#document.version + 1;
    TextDocument.update(this.#document, contentChanges, version);
    const textDocument = { uri: this.uri, version };
    void this.#client.connection.sendNotification('textDocument/didChange', { textDocument, contentChanges });
  }
}
