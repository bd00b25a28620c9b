import { type CodeAction, CodeActionKind, type Command } from 'vscode-languageserver/node';
import type { Choice } from '../../../../shared/src/annotation';
import { choiceOn } from '../../app/choices';
import { blockAt } from '../../formats/markdown-links/analysed-text';
import { readable } from '../../text/marks';
import { foldName, tokenize } from '../../text/tokens';
import { command } from '../client';
import { oneLine } from '../mentions';
import { rangeOf } from '../positions';
import type { ActionRequest, ActionSource } from './action-source';

const fix = (one: Command): CodeAction => ({ title: one.title, kind: CodeActionKind.QuickFix, command: one });

/** The choice that holds for the words at the cursor. They have no mention if the choice is that they are no entity. */
function choiceAt({ snapshot: { analysis, choices }, selection, pointed }: ActionRequest): Choice | undefined {
  if (pointed?.mention) return choiceOn(pointed.name, choices);
  const block = choices.length > 0 ? blockAt(analysis.prose, selection.start) : undefined;
  const words = tokenize(block?.text ?? '').filter(({ word }) => word.folded !== '');
  const offset = selection.start - (block?.start ?? 0);
  const at = words.findIndex(({ start, end }) => start <= offset && offset <= end);
  const written = choices.flatMap(({ name, action }) => {
    const own = action === 'ignore' && at >= 0 ? foldName(name).split(' ') : [];
    const back = own.findIndex((_, by) => own.every((folded, i) => words[at - by + i]?.word.folded === folded));
    return block && back >= 0 ? block.text.slice(words[at - back].start, words[at - back + own.length - 1].end) : [];
  });
  return written.map((name) => choiceOn(readable(name), choices)).findLast((choice) => choice?.action === 'ignore');
}

export const correctActions: ActionSource = (request) => {
  const { snapshot, pointed } = request;
  const { uri } = snapshot.text;
  const choice = choiceAt(request);
  const undo = choice
    ? [command(`Undo my choice for “${oneLine(choice.name)}”`, 'adel.action.forget', { uri, choice })]
    : [];
  if (!pointed) return undo.map(fix);

  const { name, mention } = pointed;
  const hasFolder = snapshot.setup.folder !== undefined;
  const inBothScopes = (title: string, action: 'nil' | 'ignore'): Command[] =>
    (['document', 'workspace'] as const)
      .slice(0, hasFolder ? 2 : 1)
      .map((scope) =>
        command(`${title} (this ${scope})`, 'adel.action.choose', { uri, scope, choice: { name, action } }),
      );
  const place = { uri, range: rangeOf(snapshot.text, pointed) };
  const term = { name, type: mention?.uri === null ? mention.type : undefined };
  return [
    command(
      mention?.uri ? 'Choose another entity…' : `Choose an entity for “${name}”…`,
      'adel.action.chooseEntity',
      place,
    ),
    ...(mention ? inBothScopes('Not an entity', 'ignore') : []),
    ...(mention?.uri ? inBothScopes('Not in the knowledge base', 'nil') : []),
    ...(hasFolder ? [command('Add to my glossary', 'adel.action.addToGlossary', { uri, term })] : []),
    ...undo,
  ].map(fix);
};
