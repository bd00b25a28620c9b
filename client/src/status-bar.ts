import { commands, QuickPickItemKind, StatusBarAlignment, ThemeColor, window, workspace } from 'vscode';
import type { DocumentStatus } from '../../shared/src/messages';
import { activeProse } from './documents';
import { command, type Feature } from './feature';

const ICONS: Record<DocumentStatus['state'], string> = {
  working: 'loading~spin',
  ready: 'link',
  off: 'circle-slash',
  limited: 'warning',
  error: 'error',
};
const BACKGROUNDS: Partial<Record<DocumentStatus['state'], ThemeColor>> = {
  limited: new ThemeColor('statusBarItem.warningBackground'),
  error: new ThemeColor('statusBarItem.errorBackground'),
};

async function showMenu(): Promise<void> {
  const isShown = workspace.getConfiguration('adel', activeProse()?.uri).get('showMarks');
  const separator = { label: '', kind: QuickPickItemKind.Separator, id: '' };
  const picked = await window.showQuickPick(
    [
      { label: '$(list-tree) Annotate document', id: 'adel.annotateDocument' },
      { label: isShown ? '$(eye-closed) Hide marks' : '$(eye) Show marks', id: 'adel.toggleMarks' },
      { label: '$(export) Export document…', id: 'adel.exportDocument' },
      { label: '$(discard) Remove choices…', id: 'adel.removeChoices' },
      separator,
      { label: '$(database) Choose index…', id: 'adel.chooseIndex' },
      { label: '$(tools) Build index…', id: 'adel.buildIndex' },
      separator,
      { label: '$(gear) Settings', id: 'adel.openSettings' },
      { label: '$(output) Show output', id: 'adel.showOutput' },
      { label: '$(debug-restart) Restart server', id: 'adel.restartServer' },
    ],
    { title: 'ADEL' },
  );
  if (picked) await commands.executeCommand(picked.id);
}

/** Shows the active document's indexes and state, and opens a menu. */
export const statusBar: Feature = (server, { extension }) => {
  const item = window.createStatusBarItem('adel.status', StatusBarAlignment.Right, 99);
  item.name = 'ADEL';
  item.command = 'adel.showMenu';
  const statuses = new Map<string, DocumentStatus>();
  let unknown: Omit<DocumentStatus, 'uri'> = { state: 'working', index: [], detail: 'Starting…' };

  function draw(): void {
    const document = activeProse();
    if (!document) return item.hide();
    const { state, index, detail } = statuses.get(document.uri.toString()) ?? unknown;
    const names = index.map((name) => name.replace(/^.*[\\/](?=.)/, '').replaceAll('$(', '$ (')).join(' + ');
    item.text = `$(${ICONS[state]}) ADEL${names && `: ${names}`}`;
    item.tooltip = detail;
    item.accessibilityInformation = { label: `ADEL, ${names}. ${detail}` };
    item.backgroundColor = BACKGROUNDS[state];
    item.show();
  }

  draw();
  return [
    item,
    server.on('adel/status', (status) => {
      statuses.set(status.uri, status);
      unknown = { ...status, state: 'working', detail: 'Reading the document…' };
      draw();
    }),
    server.onStop(() => {
      statuses.clear();
      unknown = { state: 'off', index: [], detail: 'The server is not running.' };
      draw();
    }),
    window.onDidChangeActiveTextEditor(draw),
    // A change of language closes the document and opens it again.
    workspace.onDidOpenTextDocument(draw),
    workspace.onDidCloseTextDocument(({ uri }) => statuses.delete(uri.toString())),
    command('adel.showMenu', showMenu),
    command('adel.showOutput', () => server.output.show()),
    command('adel.restartServer', () => server.restart()),
    command('adel.openSettings', () =>
      commands.executeCommand('workbench.action.openSettings', `@ext:${extension.id}`),
    ),
  ];
};
