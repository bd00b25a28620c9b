import { ProgressLocation, window, workspace } from 'vscode';
import { counted } from '../../../shared/src/counted';
import { formatSize } from '../../../shared/src/format-size';
import type { Build, Download, Requests } from '../../../shared/src/messages';
import { command, type Feature, showError } from '../feature';
import type { Server } from '../server';
import { indexesInUse, useIndexes } from './choose-index';

async function pickPaths(isFolder: boolean): Promise<string[] | undefined> {
  const picked = await window.showOpenDialog({
    title: 'Build index from',
    defaultUri: workspace.workspaceFolders?.[0].uri,
    canSelectFiles: !isFolder,
    canSelectFolders: isFolder,
    canSelectMany: true,
  });
  return picked?.map(({ fsPath }) => fsPath);
}

async function askEndpoint(): Promise<string[] | undefined> {
  const url = await window.showInputBox({
    title: 'Build index',
    prompt: "The endpoint's URL.",
    validateInput: (value) =>
      /^https?:\/\/\S+$/.test(value.trim()) ? undefined : 'It starts with http:// or https://.',
  });
  return url ? [url.trim()] : undefined;
}

const SOURCES = [
  { label: '$(file) Files…', detail: 'A glossary, RDF, or DBpedia or MusicBrainz dumps', ask: () => pickPaths(false) },
  { label: '$(folder) A folder…', detail: 'Every source file in it', ask: () => pickPaths(true) },
  { label: '$(globe) A SPARQL endpoint…', detail: 'Read page by page over the network', ask: askEndpoint },
];

const DUMPS = [
  { label: '$(cloud-download) Download DBpedia…', detail: 'The things of English Wikipedia', dump: 'dbpedia' },
  { label: '$(cloud-download) Download MusicBrainz…', detail: 'Artists, albums and songs', dump: 'musicbrainz' },
] as const;

async function confirmDownload(server: Server, download: Download): Promise<boolean> {
  const size = await window.withProgress(
    { location: ProgressLocation.Notification, title: 'Asking for the size…' },
    () => server.request('adel/downloadSize', download),
  );
  const options = { modal: true, detail: 'If you cancel the download, the next one resumes it.' };
  return !!(await window.showInformationMessage(`Download ${formatSize(size)}?`, options, 'Download'));
}

async function askBuild(server: Server): Promise<Build | undefined> {
  const kind = await window.showQuickPick([...SOURCES, ...DUMPS], {
    title: 'Build index',
    placeHolder: 'Build it from',
  });
  const from = kind && ('dump' in kind ? { dump: kind.dump } : { sources: (await kind.ask()) ?? [] });
  if (!from || from.sources?.length === 0) return undefined;
  const taken = (await server.request('adel/indexes', {})).map(({ name }) => name);
  const name = await window.showInputBox({
    title: 'Build index',
    prompt: 'A name for the index.',
    value: from.dump ?? /([\p{L}\p{N}][\p{L}\p{N}_-]*)[^\\/]*[\\/]?$/u.exec(from.sources?.[0] ?? '')?.[1].toLowerCase(),
  });
  if (!name) return undefined;
  const question = `Replace the index "${name}"?`;
  const isWanted = !taken.includes(name) || (await window.showWarningMessage(question, { modal: true }, 'Replace'));
  return isWanted ? { name, ...from } : undefined;
}

/** Gives nothing if the user cancels. */
function runBuild(server: Server, build: Build): Thenable<Requests['adel/buildIndex']['result'] | undefined> {
  const options = { location: ProgressLocation.Notification, title: `Building ${build.name}`, cancellable: true };
  return window.withProgress(options, async (progress, token) => {
    let shown = 0;
    const listener = server.on('adel/buildProgress', ({ name, stage, share }) => {
      if (name !== build.name) return;
      progress.report({ message: `${stage}, ${Math.floor(share * 100)}%`, increment: (share - shown) * 100 });
      shown = share;
    });
    try {
      return await server.request('adel/buildIndex', build, token);
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    } finally {
      listener.dispose();
    }
  });
}

export const buildIndex: Feature = (server) => [
  // A key binding or a task may say what to build.
  command('adel.buildIndex', async (given?: Build) => {
    const build = given?.name ? given : await askBuild(server);
    if (!build || ('dump' in build && !(await confirmDownload(server, build)))) return;
    const result = await runBuild(server, build);
    if (!result) return;
    const { name } = build;
    const skips = result.skipped > 0 ? ` Lines skipped: ${result.skipped.toLocaleString('en')}.` : '';
    const actions = new Map<string, () => unknown>();
    if (!indexesInUse().includes(name)) {
      actions.set('Use it too', () => useIndexes([...indexesInUse(), name]));
      actions.set('Use it alone', () => useIndexes([name]));
    }
    if (result.notes > 0) actions.set('Show notes', () => server.output.show());
    window
      .showInformationMessage(
        `ADEL: Built "${name}" with ${counted(result.entities, 'entity', 'entities')}.${skips}`,
        ...actions.keys(),
      )
      .then((answer) => actions.get(answer ?? '')?.())
      .then(undefined, showError);
  }),
];
