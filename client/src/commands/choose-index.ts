import {
  ConfigurationTarget,
  QuickPickItemKind,
  type QuickPickItem,
  RelativePattern,
  type Uri,
  window,
  workspace,
  type WorkspaceFolder,
} from 'vscode';
import { activeProse, changeSetting } from '../documents';
import { withoutIcons } from '../entity-picker';
import { command, type Feature } from '../feature';

const MOST_FILES = 30;

/** The folder whose setting is meant: the active document's, or else the first. */
function currentFolder(): WorkspaceFolder | undefined {
  const uri = activeProse()?.uri;
  return uri?.scheme === 'file' ? workspace.getWorkspaceFolder(uri) : workspace.workspaceFolders?.[0];
}

export function indexesInUse(): string[] {
  return [workspace.getConfiguration('adel', currentFolder()?.uri).get<string[]>('index', [])].flat();
}

export function useIndexes(index: readonly string[]): Promise<void> {
  const folder = currentFolder();
  const target = folder ? ConfigurationTarget.WorkspaceFolder : ConfigurationTarget.Global;
  return changeSetting('index', index, target, folder?.uri);
}

async function sourceFiles(): Promise<Uri[]> {
  const folder = currentFolder();
  const exclude = '**/{node_modules,.*}/**';
  return folder ? workspace.findFiles(new RelativePattern(folder, '**/*.{csv,tsv,ttl}'), exclude, MOST_FILES) : [];
}

export const chooseIndex: Feature = (server) => [
  command('adel.chooseIndex', async () => {
    const inUse = indexesInUse();
    const [named, files] = await Promise.all([server.request('adel/indexes', {}), sourceFiles()]);
    const paths = [...new Set([...inUse, ...files.map((file) => workspace.asRelativePath(file, false)).sort()])];
    const item = (name: string, summary = ''): QuickPickItem & { name?: string } => ({
      name,
      label: withoutIcons(name),
      description: withoutIcons(summary),
      picked: inUse.includes(name),
    });
    const picked = await window.showQuickPick<ReturnType<typeof item>>(
      [
        ...named.map(({ name, summary }) => item(name, summary)),
        { label: 'files', kind: QuickPickItemKind.Separator },
        ...paths.filter((path) => !named.some(({ name }) => name === path)).map((path) => item(path)),
      ],
      { title: 'Choose index', placeHolder: 'Tick the indexes and glossaries to link against', canPickMany: true },
    );
    if (picked) await useIndexes(picked.length > 0 ? picked.flatMap(({ name }) => name ?? []) : ['starter']);
  }),
];
