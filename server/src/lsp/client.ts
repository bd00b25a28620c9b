import {
  type CancellationToken,
  type ClientCapabilities,
  type Command,
  type Connection,
  type InitializeParams,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
} from 'vscode-languageserver/node';
import { messageOf } from '../../../shared/src/errors';
import type { Commands, InitializationOptions, Notifications, Requests } from '../../../shared/src/messages';

export function command<Name extends keyof Commands>(title: string, name: Name, argument: Commands[Name]): Command {
  return { title, command: name, arguments: [argument] };
}

/** VS Code makes a link of `[text](target)` in a notification, and a message may quote a file that anyone wrote. */
function inert(message: string): string {
  return message.replaceAll('](', '] (');
}

/** The editor at the other end: what it can do, and the typed ways to talk to it. */
export class Client {
  readonly connection: Connection;
  readonly capabilities: ClientCapabilities;
  readonly options: InitializationOptions;
  readonly #commands = new Map<string, (argument: never) => unknown>();
  readonly #reported = new Set<string>();

  constructor(connection: Connection, params: InitializeParams) {
    this.connection = connection;
    this.capabilities = params.capabilities ?? {};
    this.options = (params.initializationOptions ?? {}) as InitializationOptions;
    connection.onExecuteCommand(async ({ command: name, arguments: [argument] = [] }) => {
      try {
        await this.#commands.get(name)?.(argument as never);
      } catch (error) {
        this.show(messageOf(error), MessageType.Error);
      }
      return null;
    });
  }

  onCommand<Name extends keyof Commands>(name: Name, handler: (argument: Commands[Name]) => unknown): void {
    this.#commands.set(name, handler);
  }

  commandNames(): string[] {
    return [...this.#commands.keys()];
  }

  onRequest<Method extends keyof Requests>(
    method: Method,
    handler: (params: Requests[Method]['params'], token: CancellationToken) => Promise<Requests[Method]['result']>,
  ): void {
    this.connection.onRequest(method, (params: Requests[Method]['params'], token: CancellationToken) =>
      handler(params, token).catch((error) => new ResponseError(LSPErrorCodes.RequestFailed, inert(messageOf(error)))),
    );
  }

  notify<Method extends keyof Notifications>(method: Method, params: Notifications[Method]): void {
    if (this.options.customMessages) void this.connection.sendNotification(method, params);
  }

  show(message: string, type: MessageType = MessageType.Info): void {
    this.connection.console.log(message);
    void this.connection.sendNotification(ShowMessageNotification.type, { type, message: `ADEL: ${inert(message)}` });
  }

  /** Shows a problem once, however often it comes up while it lasts. */
  report(message: string, type: MessageType): void {
    if (!this.#reported.has(message)) this.show(message, type);
    this.#reported.add(message);
  }

  /** Lets a problem that has ended be shown again if it returns. */
  forget(message: string): void {
    this.#reported.delete(message);
  }

  /** Lets the user pick one of a few options. */
  async ask<Option>(message: string, options: ReadonlyMap<string, Option>): Promise<Option | undefined> {
    const actions = [...options.keys()].map((title) => ({ title }));
    const answer = await this.connection.window.showInformationMessage(inert(message), ...actions);
    return answer ? options.get(answer.title) : undefined;
  }
}
