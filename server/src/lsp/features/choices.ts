import { join } from 'node:path';
import type { Choice } from '../../../../shared/src/annotation';
import { AdelError } from '../../../../shared/src/errors';
import type { Commands, Scope } from '../../../../shared/src/messages';
import { isInside } from '../../../../shared/src/paths';
import { changeChoices, choiceKey, documentKey, type StoredChoice, storedChoices } from '../../app/choices';
import { oneLine } from '../mentions';
import { meaningsOf, pointedName } from '../names';
import type { OpenDocument } from '../open-document';
import { spanOf } from '../positions';
import type { Feature } from '../server';
import { pathOf } from '../workspace';

const MOST_OFFERED = 8;
const SCOPES = new Map<string, Scope>([
  ['This document', 'document'],
  ['The workspace', 'workspace'],
]);

/** Where choices are kept: a workspace's file, or the memory of an untitled document. */
type Shelf = (change: (stored: readonly StoredChoice[]) => readonly StoredChoice[]) => Promise<void>;

export const choices: Feature = ({ connection, client, documents, workspace }) => {
  const history: (() => Promise<void>)[] = [];

  const fileShelf =
    (folder: string): Shelf =>
    async (change) => {
      await changeChoices(folder, change);
      await documents.refresh();
    };
  const memoryShelf =
    (document: OpenDocument): Shelf =>
    async (change) => {
      document.unsavedChoices = change(document.unsavedChoices);
      if (!document.isClosed) documents.emit('setup', document);
    };

  /** Replaces the choices that have some keys, in a way that can be undone. */
  async function replace(shelf: Shelf, keys: string[], added: StoredChoice[]): Promise<void> {
    const others = (stored: readonly StoredChoice[]): StoredChoice[] =>
      stored.filter((choice) => !keys.includes(choiceKey(choice)));
    let replaced: StoredChoice[] = [];
    await shelf((stored) => {
      replaced = stored.filter((choice) => keys.includes(choiceKey(choice)));
      return [...others(stored), ...added];
    });
    history.push(() => shelf((stored) => [...others(stored), ...replaced]));
  }

  async function choose({ uri, choice, scope }: Commands['adel.action.choose']): Promise<void> {
    const open = documents.get(uri);
    const { path, choicesFolder } = await open.setup;
    const key = choiceKey(choice);
    if (choicesFolder === undefined || (path === undefined && scope === 'document'))
      return replace(memoryShelf(open), [key], [choice]);
    const own = { ...choice, document: path && documentKey(choicesFolder, path) };
    if (scope === 'document') return replace(fileShelf(choicesFolder), [choiceKey(own)], [own]);
    // The document's own choice would hide the new one.
    await replace(fileShelf(choicesFolder), [key, choiceKey(own)], [choice]);
    if (path === undefined) await memoryShelf(open)((stored) => stored.filter((old) => choiceKey(old) !== key));
  }

  client.onCommand('adel.action.choose', choose);

  client.onCommand('adel.action.forget', async ({ uri, choice }) => {
    const open = documents.get(uri);
    const { choicesFolder } = await open.setup;
    const key = choiceKey(choice);
    const isUnsaved = choicesFolder === undefined || open.unsavedChoices.some((other) => choiceKey(other) === key);
    await replace(isUnsaved ? memoryShelf(open) : fileShelf(choicesFolder), [key], []);
  });

  client.onCommand('adel.action.undoChoice', async () => {
    if (history.length === 0) return client.show('There is no choice to undo.');
    await history[history.length - 1]();
    history.pop();
  });

  client.onRequest('adel/choices', async ({ uri }) => {
    const open = documents.get(uri);
    const { choicesFolder } = await open.setup;
    return [...(choicesFolder === undefined ? [] : await storedChoices(choicesFolder)), ...open.unsavedChoices];
  });

  client.onCommand('adel.action.chooseEntity', async ({ uri, range }) => {
    const snapshot = await documents.get(uri).snapshot();
    const pointed = pointedName(snapshot, spanOf(snapshot.text, range));
    const found = pointed ? await meaningsOf(snapshot, pointed, MOST_OFFERED) : [];
    if (!pointed || found.length === 0) throw new AdelError('The index has no entity of this name.');
    const titled = found.map((one) => [oneLine([one.label, one.description].filter(Boolean).join(': ')), one] as const);
    const entity = await client.ask(`What does “${pointed.name}” mean?`, new Map(titled));
    const scope = entity && (await client.ask('Where does it mean that?', SCOPES));
    if (!entity || !scope) return;
    const choice: Choice = { name: pointed.name, action: 'link', uri: entity.uri, label: entity.label };
    await choose({ uri, choice, scope });
  });

  // A document's choices follow it when it, or a folder above it, is renamed in the editor.
  connection.workspace.onDidRenameFiles(({ files }) => {
    const follow = async ({ oldUri, newUri }: (typeof files)[number]): Promise<void> => {
      const [from, to, { choicesFolder: folder }] = [pathOf(oldUri), pathOf(newUri), await workspace.setupOf(oldUri)];
      if (!from || !to || !folder || !isInside(folder, to)) return;
      const isMoved = ({ document }: StoredChoice): boolean => !!document && isInside(from, join(folder, document));
      const moved = (choice: StoredChoice): StoredChoice => ({
        ...choice,
        document: documentKey(folder, join(to, documentKey(from, join(folder, choice.document ?? '')))),
      });
      if ((await storedChoices(folder)).some(isMoved))
        await fileShelf(folder)((stored) => stored.map((choice) => (isMoved(choice) ? moved(choice) : choice)));
    };
    // A file that does not parse has been reported already.
    for (const file of files) follow(file).catch(() => undefined);
  });
  return { workspace: { fileOperations: { didRename: { filters: [{ scheme: 'file', pattern: { glob: '**' } }] } } } };
};
