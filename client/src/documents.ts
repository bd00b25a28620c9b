import { ConfigurationTarget, Range, type TextDocument, type TextEditor, type Uri, window, workspace } from 'vscode';
import { AdelError } from '../../shared/src/errors';
import type { Place } from '../../shared/src/messages';

/** Other schemes hold old versions, previews and output. */
export const PROSE = ['file', 'untitled'].flatMap((scheme) =>
  ['markdown', 'plaintext'].map((language) => ({ scheme, language })),
);

export function isProse({ uri, languageId }: TextDocument): boolean {
  return PROSE.some(({ scheme, language }) => scheme === uri.scheme && language === languageId);
}

export function activeProse(): TextDocument | undefined {
  const document = window.activeTextEditor?.document;
  return document && isProse(document) ? document : undefined;
}

export function proseEditor(): TextEditor {
  if (!window.activeTextEditor || !activeProse()) throw new AdelError('Open a Markdown or plain text document first.');
  return window.activeTextEditor;
}

export function placeOfCursor(): Place {
  const { document, selection } = proseEditor();
  const [start, end] = [selection.start, selection.end].map(({ line, character }) => ({ line, character }));
  return { uri: document.uri.toString(), range: { start, end } };
}

export function editorRange({ start, end }: Place['range']): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

/** Changes a setting where it is set now, so that the change takes effect, or else at `otherwise`. */
export async function changeSetting(
  key: string,
  value: unknown,
  otherwise: ConfigurationTarget,
  uri?: Uri,
): Promise<void> {
  const section = workspace.getConfiguration('adel', uri);
  const { workspaceFolderValue, workspaceValue } = section.inspect(key) ?? {};
  const target =
    workspaceFolderValue !== undefined
      ? ConfigurationTarget.WorkspaceFolder
      : workspaceValue !== undefined && otherwise === ConfigurationTarget.Global
        ? ConfigurationTarget.Workspace
        : otherwise;
  await section.update(key, value, target);
}
