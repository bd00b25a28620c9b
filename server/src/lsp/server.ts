import {
  type Connection,
  type InitializeResult,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import { version } from '../../../package.json';
import { Client } from './client';
import { Documents } from './documents';
import { Workspace } from './workspace';
import { WorkspaceMentions } from './workspace-mentions';

export interface Server {
  readonly connection: Connection;
  readonly client: Client;
  readonly workspace: Workspace;
  readonly documents: Documents;
  readonly mentions: WorkspaceMentions;
}

/** Registers its handlers, and returns the capabilities that they give. */
export type Feature = (server: Server) => ServerCapabilities | void;

export function serve(connection: Connection, features: readonly Feature[]): void {
  connection.onInitialize((params): InitializeResult => {
    const client = new Client(connection, params);
    const workspace = new Workspace(client, params);
    const documents = new Documents(client, workspace);
    const mentions = new WorkspaceMentions(client, workspace, documents);
    const capabilities: ServerCapabilities = {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    };
    for (const feature of features) {
      const own = feature({ connection, client, workspace, documents, mentions }) ?? {};
      Object.assign(capabilities, own, { workspace: { ...capabilities.workspace, ...own.workspace } });
    }
    capabilities.executeCommandProvider = { commands: client.commandNames() };
    return { capabilities, serverInfo: { name: 'adel', version } };
  });
  connection.listen();
}
