import {
  ConfigurationTarget,
  DecorationRangeBehavior,
  Range,
  type TextEditor,
  ThemeColor,
  window,
  workspace,
} from 'vscode';
import { MARK_TYPES, type MarkState, type Notifications } from '../../shared/src/messages';
import { activeProse, changeSetting } from './documents';
import { command, type Feature } from './feature';

/** The line says how sure a link is, so that the colour is free to give the type. */
const LINES: Record<MarkState, string> = { linked: 'solid', doubtful: 'dashed', nil: 'dotted' };

export function colourOf(type: string): ThemeColor {
  return new ThemeColor(`adel.${(MARK_TYPES.find((known) => known === type) ?? 'Other').toLowerCase()}`);
}

function rangesOf(numbers: readonly number[]): Range[] {
  const ranges: Range[] = [];
  for (let i = 0; i < numbers.length; i += 4)
    ranges.push(new Range(numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3]));
  return ranges;
}

/** Underlines the mentions. Between two sets of marks, the editor moves the old ones with the text. */
export const marks: Feature = (server) => {
  const styles = MARK_TYPES.flatMap((type) =>
    Object.entries(LINES).map(([state, borderStyle]) => ({
      type,
      state,
      decoration: window.createTextEditorDecorationType({
        borderStyle,
        borderWidth: '0 0 2px 0',
        borderColor: colourOf(type),
        rangeBehavior: DecorationRangeBehavior.ClosedClosed,
      }),
    })),
  );
  const latest = new Map<string, Notifications['adel/marks']>();

  function draw(editor: TextEditor): void {
    const { groups = [], version } = latest.get(editor.document.uri.toString()) ?? {};
    if (groups.length > 0 && version !== editor.document.version) return;
    for (const { type, state, decoration } of styles) {
      const group = groups.find((other) => other.type === type && other.state === state);
      editor.setDecorations(decoration, rangesOf(group?.ranges ?? []));
    }
  }

  return [
    ...styles.map(({ decoration }) => decoration),
    server.on('adel/marks', (marked) => {
      if (marked.groups.length > 0) latest.set(marked.uri, marked);
      else latest.delete(marked.uri);
      window.visibleTextEditors.filter(({ document }) => document.uri.toString() === marked.uri).forEach(draw);
    }),
    server.onStop(() => {
      latest.clear();
      window.visibleTextEditors.forEach(draw);
    }),
    window.onDidChangeVisibleTextEditors((editors) => editors.forEach(draw)),
    command('adel.toggleMarks', () => {
      const uri = activeProse()?.uri;
      const isShown = workspace.getConfiguration('adel', uri).get('showMarks');
      return changeSetting('showMarks', !isShown, ConfigurationTarget.Global, uri);
    }),
  ];
};
