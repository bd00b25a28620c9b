import { setImmediate } from 'node:timers/promises';
import type { WorkspaceEdit } from 'vscode-languageserver/node';
import { linkDocument, linkSpan, type NewLink } from '../formats/markdown-links/link';
import type { Replacement } from '../formats/markdown-links/replacements';
import type { Client } from './client';
import type { Snapshot } from './open-document';
import { rangeOf } from './positions';

/** One edit, and so one step to undo. Where the client can, it refuses the edit if the text has changed since. */
export function workspaceEdit(
  { capabilities }: Client,
  { text, version }: Snapshot,
  replacements: readonly Replacement[],
): WorkspaceEdit | undefined {
  if (replacements.length === 0 || text.version !== version) return undefined;
  const edits = replacements.map((replacement) => ({ range: rangeOf(text, replacement), newText: replacement.text }));
  return capabilities.workspace?.workspaceEdit?.documentChanges
    ? { documentChanges: [{ textDocument: { uri: text.uri, version }, edits }] }
    : { changes: { [text.uri]: edits } };
}

export function linkEdit(client: Client, snapshot: Snapshot, link: NewLink): WorkspaceEdit | undefined {
  const { language, analysis, setup } = snapshot;
  return language === 'markdown'
    ? workspaceEdit(client, snapshot, linkSpan(analysis, link, setup.linkOptions))
    : undefined;
}

const made = new WeakMap<Snapshot, Partial<Record<'first' | 'all', Promise<Replacement[]>>>>();

/** Links the first mention of each entity, or all. The drafts are analysed apart from the open document. */
export async function linkDocumentEdit(
  client: Client,
  snapshot: Snapshot,
  which: 'first' | 'all',
): Promise<WorkspaceEdit | undefined> {
  const { language, annotator, analysis, choices, setup } = snapshot;
  if (language !== 'markdown') return undefined;
  const session = annotator.session(language);
  const known = made.get(snapshot) ?? {};
  made.set(snapshot, known);
  known[which] ??= linkDocument(
    analysis,
    (draft) => session.update(draft, { choices, pause: setImmediate }),
    which,
    setup.linkOptions,
  );
  return workspaceEdit(client, snapshot, await known[which]);
}
