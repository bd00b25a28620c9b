import { Uri, window, workspace } from 'vscode';
import type { Choice } from '../../../shared/src/annotation';
import type { Commands, Place, Scope } from '../../../shared/src/messages';
import { placeOfCursor } from '../documents';
import { pickEntity, withoutIcons } from '../entity-picker';
import { command, type Feature } from '../feature';
import { nameAt, say } from './link';

const MEANINGS = { nil: 'not in the knowledge base', ignore: 'not an entity' };

function meaningOf(choice: Choice): string {
  return choice.action === 'link' ? choice.label : MEANINGS[choice.action];
}

async function pickScope(uri: string, choice: Choice): Promise<Scope | undefined> {
  if (!workspace.workspaceFolders?.length && Uri.parse(uri).scheme !== 'file') return 'document';
  const scopes = [
    { label: '$(file) In this document', scope: 'document' },
    { label: '$(root-folder) In the whole workspace', scope: 'workspace' },
  ] as const;
  const title = `“${choice.name}” is ${meaningOf(choice)}`;
  return (await window.showQuickPick(scopes, { title, placeHolder: 'Where does this hold?' }))?.scope;
}

/** The commands by which the user overrules the linker. */
export const correct: Feature = (server) => {
  async function choose(uri: string, choice: Choice): Promise<void> {
    const scope = await pickScope(uri, choice);
    if (scope) await server.execute('adel.action.choose', { uri, choice, scope });
  }

  async function chooseEntity(place: Place): Promise<void> {
    const { name, entity: current, candidates } = await nameAt(server, place);
    const entity = await pickEntity(server, { title: 'Choose an entity', uri: place.uri, name, candidates, current });
    if (entity) await choose(place.uri, { name, action: 'link', uri: entity.uri, label: entity.label });
  }

  async function rule(action: 'nil' | 'ignore'): Promise<void> {
    const place = placeOfCursor();
    await choose(place.uri, { name: (await nameAt(server, place)).name, action });
  }

  async function addToGlossary({ uri, term }: Commands['adel.action.addToGlossary']): Promise<void> {
    const title = `Add “${term.name}” to my glossary`;
    const definition = await window.showInputBox({ title, prompt: 'A definition, if you like.' });
    if (definition === undefined) return;
    const link = await window.showInputBox({
      title,
      prompt: 'A web address or a path in the workspace, if it has one.',
    });
    if (link === undefined) return;
    await server.execute('adel.action.addToGlossary', { uri, term: { ...term, definition, link } });
  }

  async function removeChoices(): Promise<void> {
    const { uri } = placeOfCursor();
    const items = (await server.request('adel/choices', { uri })).map((choice) => ({
      choice,
      label: withoutIcons(choice.name),
      description: withoutIcons(meaningOf(choice) + (choice.document ? `, in ${choice.document}` : '')),
    }));
    if (items.length === 0) return say('you have made no choices here.');
    const picked = await window.showQuickPick(items, {
      title: 'Remove choices',
      canPickMany: true,
      matchOnDescription: true,
    });
    for (const { choice } of picked ?? []) await server.execute('adel.action.forget', { uri, choice });
  }

  server.override('adel.action.chooseEntity', chooseEntity);
  server.override('adel.action.addToGlossary', addToGlossary);
  return [
    command('adel.chooseEntity', () => chooseEntity(placeOfCursor())),
    command('adel.notAnEntity', () => rule('ignore')),
    command('adel.notInKnowledgeBase', () => rule('nil')),
    command('adel.addToGlossary', async () => {
      const place = placeOfCursor();
      await addToGlossary({ uri: place.uri, term: { name: (await nameAt(server, place)).name } });
    }),
    command('adel.undoChoice', () => server.execute('adel.action.undoChoice', {})),
    command('adel.removeChoices', removeChoices),
  ];
};
