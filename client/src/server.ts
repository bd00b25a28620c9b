import {
  type CancellationToken,
  type Disposable,
  type ExtensionContext,
  EventEmitter,
  Uri,
  window,
  workspace,
  type WorkspaceEdit,
} from 'vscode';
import {
  LanguageClient,
  type Middleware,
  State,
  TransportKind,
  type WorkspaceEdit as ProtocolEdit,
} from 'vscode-languageclient/node';
import { AdelError } from '../../shared/src/errors';
import type { Commands, InitializationOptions, Notifications, Requests } from '../../shared/src/messages';
import type { TrustSettings } from '../../shared/src/settings';
import { secretEnvironment } from './commands/secrets';
import { PROSE } from './documents';
import { showError } from './feature';

const NOTIFICATIONS: (keyof Notifications)[] = ['adel/marks', 'adel/status', 'adel/buildProgress'];

/** The `adel` settings of a folder. In an untrusted workspace the server is also told which values are the user's own. */
function sectionFor(scopeUri: string | undefined): object {
  const section = workspace.getConfiguration('adel', scopeUri ? Uri.parse(scopeUri) : null);
  const trust: TrustSettings = {
    untrusted: workspace.isTrusted
      ? undefined
      : {
          index: section.inspect<string[]>('index')?.globalValue,
          profile: section.inspect<string>('profile')?.globalValue,
        },
  };
  return { ...(JSON.parse(JSON.stringify(section)) as object), ...trust };
}

/** The language server's life cycle, and the typed ways to talk to it. After a crash, the library starts it again. */
export class Server {
  readonly output = window.createOutputChannel('ADEL');
  readonly #stopped = new EventEmitter<void>();
  readonly onStop = this.#stopped.event;
  readonly #context: ExtensionContext;
  readonly #notified = new EventEmitter<{ method: string; params: unknown }>();
  readonly #overrides = new Map<string, (argument: never) => unknown>();
  #client?: Promise<LanguageClient>;

  constructor(context: ExtensionContext) {
    this.#context = context;
    context.subscriptions.push(
      this.output,
      workspace.onDidGrantWorkspaceTrust(() => this.#client && this.restart().catch(showError)),
    );
  }

  startOnce(): void {
    // The library shows why a start failed.
    this.#started().catch(() => undefined);
  }

  async stop(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    await client?.then((running) => running.dispose()).catch(() => undefined);
  }

  async restart(): Promise<void> {
    this.#client = this.stop().then(() => this.#start());
    await this.#client;
  }

  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
    token?: CancellationToken,
  ): Promise<Requests[Method]['result']> {
    const client = await this.#running();
    return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params);
  }

  /** Has the server carry out a command, whether or not the extension overrides it. */
  async execute<Name extends keyof Commands>(command: Name, argument: Commands[Name]): Promise<void> {
    await (await this.#running()).sendRequest('workspace/executeCommand', { command, arguments: [argument] });
  }

  /** Carries out the command of a code action here instead. */
  override<Name extends keyof Commands>(command: Name, run: (argument: Commands[Name]) => unknown): void {
    this.#overrides.set(command, run);
  }

  on<Method extends keyof Notifications>(
    method: Method,
    listener: (params: Notifications[Method]) => void,
  ): Disposable {
    return this.#notified.event((event) => event.method === method && listener(event.params as Notifications[Method]));
  }

  /** Fails if the document has changed since the edit was made. */
  async editorEdit(edit: ProtocolEdit): Promise<WorkspaceEdit> {
    const converted = await (await this.#running()).protocol2CodeConverter.asWorkspaceEdit(edit);
    for (const change of edit.documentChanges ?? []) {
      const { uri, version } = 'textDocument' in change ? change.textDocument : { uri: '', version: null };
      if (!workspace.textDocuments.some((open) => open.uri.toString() === uri && open.version === version))
        throw new AdelError('The document has changed meanwhile. Try again.');
    }
    return converted;
  }

  async apply(edit: ProtocolEdit): Promise<void> {
    await workspace.applyEdit(await this.editorEdit(edit));
  }

  #started(): Promise<LanguageClient> {
    return (this.#client ??= this.#start());
  }

  async #running(): Promise<LanguageClient> {
    const client = await this.#started().catch(() => undefined);
    if (client && client.state !== State.Stopped) return client;
    throw new AdelError('The server is not running. The ADEL output says why, and "ADEL: Restart server" starts it.');
  }

  async #start(): Promise<LanguageClient> {
    const env = await secretEnvironment(this.#context);
    const initializationOptions: InitializationOptions = { customMessages: true };
    const middleware: Middleware = {
      workspace: { configuration: ({ items }) => items.map(({ scopeUri }) => sectionFor(scopeUri)) },
      executeCommand: async (command, args, next): Promise<unknown> => {
        const run = this.#overrides.get(command);
        return run ? Promise.resolve(run(args[0] as never)).catch(showError) : next(command, args);
      },
    };
    const client = new LanguageClient(
      'adel',
      'ADEL',
      { module: this.#context.asAbsolutePath('dist/server.mjs'), transport: TransportKind.stdio, options: { env } },
      { documentSelector: PROSE, outputChannel: this.output, initializationOptions, middleware },
    );
    for (const method of NOTIFICATIONS)
      client.onNotification(method, (params) => this.#notified.fire({ method, params }));
    client.onDidChangeState(({ newState }) => newState === State.Stopped && this.#stopped.fire());
    await client.start();
    return client;
  }
}
