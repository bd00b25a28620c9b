import { CodeActionKind, CodeActionTriggerKind } from 'vscode-languageserver/node';
import { correctActions } from '../actions/correct';
import { type Deferred, linkActions, linkDocumentActions, unlinkActions } from '../actions/link';
import { openActions } from '../actions/open';
import { linkDocumentEdit } from '../edits';
import { pointedName } from '../names';
import { spanOf } from '../positions';
import type { Feature } from '../server';

/** In the order of the menu. */
const SOURCES = [linkActions, unlinkActions, linkDocumentActions, correctActions, openActions];

export const codeActions: Feature = ({ connection, client, documents }) => {
  connection.onCodeAction(async ({ textDocument, range, context }) => {
    // Saving asks for other kinds, and must not wait for an analysis.
    if (context?.only?.every((kind) => !CodeActionKind.QuickFix.startsWith(kind))) return [];
    const snapshot = await documents.active(textDocument.uri);
    if (!snapshot) return [];
    const isInvoked = context?.triggerKind !== CodeActionTriggerKind.Automatic;
    const selection = spanOf(snapshot.text, range);
    const found = pointedName(snapshot, selection);
    const request = {
      client,
      snapshot,
      selection,
      isInvoked,
      pointed: isInvoked || found?.mention ? found : undefined,
    };
    const actions = (await Promise.all(SOURCES.map(async (source) => source(request)))).flat();
    return snapshot.text.version === snapshot.version ? actions : [];
  });

  connection.onCodeActionResolve(async (action) => {
    const data = action.data as Deferred | undefined;
    const snapshot = data && (await documents.active(data.uri));
    return snapshot ? { ...action, edit: await linkDocumentEdit(client, snapshot, data.which) } : action;
  });
  return { codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix], resolveProvider: true } };
};
