import { type ExtensionContext, workspace } from 'vscode';
import { annotate } from './commands/annotate';
import { buildIndex } from './commands/build-index';
import { chooseIndex } from './commands/choose-index';
import { correct } from './commands/correct';
import { exportDocument } from './commands/export';
import { link } from './commands/link';
import { secrets } from './commands/secrets';
import { isProse } from './documents';
import { entitiesView } from './entities-view';
import { marks } from './marks';
import { Server } from './server';
import { statusBar } from './status-bar';

const FEATURES = [
  marks,
  statusBar,
  entitiesView,
  annotate,
  link,
  correct,
  chooseIndex,
  buildIndex,
  exportDocument,
  secrets,
];

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const server = (running = new Server(context));
  for (const feature of FEATURES) context.subscriptions.push(...feature(server, context));
  const startIfNeeded = (): void => {
    if (workspace.textDocuments.some(isProse)) server.startOnce();
  };
  context.subscriptions.push(workspace.onDidOpenTextDocument(startIfNeeded));
  startIfNeeded();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
