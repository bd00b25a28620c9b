import { Uri, window, workspace } from 'vscode';
import { AdelError } from '../../../shared/src/errors';
import type { FormatRow } from '../../../shared/src/messages';
import { proseEditor } from '../documents';
import { command, type Feature } from '../feature';

const withoutExtension = (path: string): string => path.replace(/\.[^./]*$/, '');

function askTarget(source: Uri, { label, extension }: FormatRow): Thenable<Uri | undefined> {
  const folder = workspace.workspaceFolders?.[0].uri;
  const near = source.scheme === 'file' ? source : folder && Uri.joinPath(folder, source.path);
  const suffix = extension === '.md' ? '.linked.md' : extension;
  const defaultUri = near?.with({ path: withoutExtension(near.path) + suffix });
  return window.showSaveDialog({ title: `Export as ${label}`, defaultUri });
}

/** A stand-off format's offsets need the text beside them. Another file of that name is not overwritten unasked. */
async function saveText(file: Uri, text: string): Promise<boolean> {
  const present = await workspace.fs.readFile(file).then(
    (bytes) => new TextDecoder().decode(bytes),
    () => undefined,
  );
  if (present === text) return true;
  const question = `The annotations need their text in ${workspace.asRelativePath(file)}. Replace that file?`;
  if (present !== undefined && !(await window.showWarningMessage(question, { modal: true }, 'Replace'))) return false;
  await workspace.fs.writeFile(file, Buffer.from(text));
  return true;
}

export const exportDocument: Feature = (server) => [
  // A key binding may give the format and the target, and is then asked nothing.
  command('adel.exportDocument', async (given?: { format?: string; target?: string }) => {
    const { document } = proseEditor();
    const formats = (await server.request('adel/formats', {})).map((row) => ({ ...row, description: row.extension }));
    const format =
      formats.find(({ name }) => name === given?.format) ??
      (await window.showQuickPick(formats, { title: 'Export document', placeHolder: 'Format' }));
    const target = format && (given?.target ? Uri.file(given.target) : await askTarget(document.uri, format));
    if (!target) return;
    if (target.toString() === document.uri.toString())
      throw new AdelError('An export would replace the document itself. Choose another name.');

    const [uri, text] = [document.uri.toString(), document.getText()];
    const output = await server.request('adel/export', { uri, format: format.name, target: target.toString() });
    const beside = format.textExtension && target.with({ path: withoutExtension(target.path) + format.textExtension });
    if (beside && !(await saveText(beside, text))) return;
    await workspace.fs.writeFile(target, Buffer.from(output));
    void window
      .showInformationMessage(`ADEL: Exported ${workspace.asRelativePath(target)}.`, 'Open')
      .then((answer) => answer && window.showTextDocument(target));
  }),
];
