import { commands, TabInputTextDiff, type TextDocument, type TextEdit, Uri, window, workspace } from 'vscode';
import { counted } from '../../../shared/src/counted';
import { proseEditor } from '../documents';
import { command, type Feature, showError } from '../feature';

const PREVIEW = 'adel-preview';

function edited(document: TextDocument, edits: readonly TextEdit[]): string {
  const text = document.getText();
  let from = 0;
  const parts = edits.map(({ range, newText }) => {
    const kept = text.slice(from, document.offsetAt(range.start));
    from = document.offsetAt(range.end);
    return kept + newText;
  });
  return parts.join('') + text.slice(from);
}

/** "Annotate document": marks it, shows its entities, and offers to link their first mentions. */
export const annotate: Feature = (server, { extensionUri }) => {
  const previews = new Map<string, string>();
  let made = 0;

  async function preview(document: TextDocument): Promise<void> {
    const edit = await server.request('adel/linkDocument', { uri: document.uri.toString(), which: 'first' });
    if (!edit) return;
    const name = document.uri.path.replace(/^.*\//, '');
    const draft = Uri.from({ scheme: PREVIEW, path: `/${++made}/${name}.md` });
    previews.set(draft.path, edited(document, (await server.editorEdit(edit)).get(document.uri)));
    await commands.executeCommand('vscode.diff', document.uri, draft, `${name} ↔ with links`, { preview: false });
    // Unlike a notification, this stays while the user reads the preview.
    const placeHolder = `Put these links into ${name}?`;
    const answer = await window.showQuickPick(['Apply', 'Discard'], { placeHolder, ignoreFocusOut: true });
    previews.delete(draft.path);
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
    await window.tabGroups.close(
      tabs.filter(({ input }) => input instanceof TabInputTextDiff && input.modified.path === draft.path),
    );
    if (answer === 'Apply') await server.apply(edit);
  }

  async function annotateDocument(): Promise<void> {
    const { document, viewColumn } = proseEditor();
    const { entities, mentions, canLink } = await server.request('adel/annotate', { uri: document.uri.toString() });
    await commands.executeCommand('adel.entities.focus');
    await window.showTextDocument(document, viewColumn);
    const summary = `ADEL: Found ${counted(mentions, 'mention')} of ${counted(entities, 'entity', 'entities')}.`;
    // The command is done, whether or not anyone answers.
    window
      .showInformationMessage(summary, ...(canLink ? ['Link first mentions…'] : []))
      .then((answer) => (answer ? preview(document) : undefined))
      .then(undefined, showError);
  }

  return [
    command('adel.annotateDocument', annotateDocument),
    command('adel.openSample', async () => {
      const content = new TextDecoder().decode(
        await workspace.fs.readFile(Uri.joinPath(extensionUri, 'examples/notes.md')),
      );
      await window.showTextDocument(await workspace.openTextDocument({ language: 'markdown', content }));
    }),
    workspace.registerTextDocumentContentProvider(PREVIEW, {
      provideTextDocumentContent: ({ path }) => previews.get(path),
    }),
  ];
};
