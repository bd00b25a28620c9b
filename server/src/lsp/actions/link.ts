import { type CodeAction, CodeActionKind } from 'vscode-languageserver/node';
import type { EntitySummary, Span } from '../../../../shared/src/annotation';
import { hasUnlinked } from '../../formats/markdown-links/link';
import { unlinkEdits } from '../../formats/markdown-links/unlink';
import { linkDocumentEdit, linkEdit, workspaceEdit } from '../edits';
import { isEntity, nameAt, oneLine } from '../mentions';
import { meaningsOf } from '../names';
import type { ActionSource } from './action-source';

const MOST_MENTIONS = 10;
const MOST_SEARCHED = 3;
/** Linking a whole document analyses it again, so in a longer one that waits until the action is picked. */
const LONGEST_EAGER = 20_000;

const WHOLE_DOCUMENT = [
  ['first', 'Link the first mention of each entity'],
  ['all', 'Link all mentions'],
] as const;

/** What an action that has no edit yet needs to get one. */
export interface Deferred {
  readonly uri: string;
  readonly which: 'first' | 'all';
}

/** Links the mentions in the selection, or other selected words to what a search finds for them. */
export const linkActions: ActionSource = async ({ client, snapshot, selection, pointed }) => {
  const { analysis } = snapshot;
  const action = ({ start, end }: Span, { uri, label }: EntitySummary): CodeAction[] => {
    const edit = linkEdit(client, snapshot, { start, end, uri });
    const name = nameAt(analysis, { start, end });
    const title = name === label ? `Link “${name}”` : `Link “${name}” to ${oneLine(label)}`;
    return edit ? [{ title, kind: CodeActionKind.QuickFix, edit }] : [];
  };
  const inside = analysis.mentions.filter(({ start, end }) => selection.start <= start && end <= selection.end);
  const mentions = pointed?.mention ? [pointed.mention] : inside.filter(isEntity).slice(0, MOST_MENTIONS);
  const actions = mentions.flatMap((one) => (one.uri ? action(one, { uri: one.uri, label: one.label ?? '' }) : []));
  if (!pointed || pointed.mention || snapshot.language !== 'markdown') return actions;
  const found = await meaningsOf(snapshot, pointed, MOST_SEARCHED);
  const searched = found.flatMap((entity) => action(pointed, entity));
  return actions.length > 0 ? [...actions, ...searched.slice(0, 1)] : searched;
};

export const unlinkActions: ActionSource = ({ client, snapshot, selection, pointed, isInvoked }) => {
  const edit =
    (pointed || isInvoked) && workspaceEdit(client, snapshot, unlinkEdits(snapshot.analysis, selection.start));
  return edit ? [{ title: 'Remove link', kind: CodeActionKind.QuickFix, edit }] : [];
};

export const linkDocumentActions: ActionSource = async ({ client, snapshot, pointed, isInvoked }) => {
  const { analysis, language, setup, text } = snapshot;
  if (language !== 'markdown' || !(pointed || isInvoked)) return [];
  const canDefer = client.capabilities.textDocument?.codeAction?.resolveSupport?.properties.includes('edit');
  const isDeferred = canDefer && (!isInvoked || analysis.text.length > LONGEST_EAGER);
  const actions: CodeAction[] = [];
  for (const [which, title] of WHOLE_DOCUMENT) {
    if (!hasUnlinked(analysis, which, setup.linkOptions)) continue;
    const data: Deferred = { uri: text.uri, which };
    const rest = isDeferred ? { data } : { edit: await linkDocumentEdit(client, snapshot, which) };
    actions.push({ title, kind: CodeActionKind.QuickFix, ...rest });
  }
  return actions;
};
