import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type CancellationToken, MessageType, type Range } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import type { EntityMention } from '../../../shared/src/annotation';
import type { Scope } from '../../../shared/src/messages';
import { type Analysis, clusterAcross } from '../app/factory';
import { fileStamp } from '../app/file-stamp';
import { readText } from '../app/text-files';
import type { Client } from './client';
import type { Documents } from './documents';
import { isEntity, keyOf, nameAt } from './mentions';
import { readerOfPath } from '../formats/readers';
import { LONGEST_IN_EDITOR } from './open-document';
import { rangeOf } from './positions';
import { isSameSetup, pathOf, type Setup, type Workspace } from './workspace';

const MOST_FILES = 5000;

const isProse = (path: string): boolean => ['markdown', 'text'].includes(readerOfPath(path) ?? '');

export interface Occurrence {
  readonly uri: string;
  readonly range: Range;
  /** Its text is as it reads, without markup. */
  readonly mention: EntityMention;
  readonly preview: string;
}

function occurrencesIn(text: TextDocument, analysis: Analysis): Occurrence[] {
  return analysis.mentions.filter(isEntity).map((mention) => {
    const { start, end } = mention;
    const name = nameAt(analysis, mention);
    const before = /(?<=^|\s)[^\n]{0,24}$/.exec(analysis.text.slice(Math.max(0, start - 25), start))?.[0] ?? '';
    const after = /^[^\r\n]*/.exec(analysis.text.slice(end, end + 60))?.[0] ?? '';
    const preview = (before + name + after).trim();
    return { uri: text.uri, range: rangeOf(text, mention), mention: { ...mention, text: name }, preview };
  });
}

/** Leaves out hidden folders and dependencies, and follows no symbolic link. */
async function* proseFiles(folder: string): AsyncGenerator<string> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    if (entry.isDirectory()) yield* proseFiles(join(folder, entry.name));
    else if (entry.isFile() && isProse(entry.name)) yield join(folder, entry.name);
  }
}

/** The mentions of a document or of the whole workspace, by entity. Files are read on demand, and again if they change. */
export class WorkspaceMentions {
  readonly #client: Client;
  readonly #workspace: Workspace;
  readonly #documents: Documents;
  #files = new Map<string, { stamp: string; setup: Setup; found: Occurrence[] }>();

  constructor(client: Client, workspace: Workspace, documents: Documents) {
    this.#client = client;
    this.#workspace = workspace;
    this.#documents = documents;
  }

  /** By URI or NIL id. Across a workspace, a short name's cluster joins that of the one fuller name that holds it. */
  async byEntity(scope: Scope, uri: string | undefined, token: CancellationToken): Promise<Map<string, Occurrence[]>> {
    const lists = scope === 'workspace' ? await this.#everywhere(token) : [await this.#inOpen(uri ?? '')];
    const documents = lists.map((found) => ({ mentions: found.map(({ mention }) => mention) }));
    const joined = clusterAcross(scope === 'workspace' ? documents : []);
    const groups = new Map<string, Occurrence[]>();
    for (const occurrence of lists.flat()) {
      const key = joined.get(keyOf(occurrence.mention)) ?? keyOf(occurrence.mention);
      if (!groups.get(key)?.push(occurrence)) groups.set(key, [occurrence]);
    }
    return groups;
  }

  async #inOpen(uri: string): Promise<Occurrence[]> {
    const snapshot = await this.#documents.active(uri);
    return snapshot ? occurrencesIn(snapshot.text, snapshot.analysis) : [];
  }

  async #everywhere(token: CancellationToken): Promise<Occurrence[][]> {
    const lists = new Map<string, Occurrence[]>();
    for (const document of this.#documents.all()) {
      if ((await document.setup).isExcluded && !document.isRequested) continue;
      const snapshot = await document.snapshot().catch(() => undefined);
      const { uri } = document.text;
      lists.set(pathOf(uri) ?? uri, snapshot ? occurrencesIn(snapshot.text, snapshot.analysis) : []);
    }
    for (const folder of this.#workspace.folders) {
      for await (const path of proseFiles(folder)) {
        if (token.isCancellationRequested) return [];
        if (lists.size >= MOST_FILES) {
          const limit = MOST_FILES.toLocaleString('en');
          const notice = `Only ${limit} documents of the workspace are read. Narrow them with adel.excludePatterns.`;
          this.#client.report(notice, MessageType.Warning);
          break;
        }
        // A file that is not text, or whose index is missing, says so when it is opened.
        const found = lists.has(path) ? undefined : await this.#inFile(path).catch(() => undefined);
        if (found) lists.set(path, found);
      }
    }
    this.#files = new Map([...this.#files].filter(([path]) => lists.has(path)));
    return [...lists].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, found]) => found);
  }

  async #inFile(path: string): Promise<Occurrence[] | undefined> {
    const uri = URI.file(path).toString();
    const [setup, stamp] = [await this.#workspace.setupOf(uri), fileStamp(path)];
    const known = this.#files.get(path);
    if (known?.stamp === stamp && isSameSetup(known.setup, setup)) return known.found;
    if (setup.isExcluded || (await stat(path)).size > LONGEST_IN_EDITOR) return undefined;
    const language = readerOfPath(path) === 'text' ? 'plaintext' : 'markdown';
    const text = TextDocument.create(uri, language, 0, readText(path));
    const session = (await setup.annotator()).session(language);
    const analysis = await session.update(text.getText(), { choices: setup.choices, pause: setImmediate });
    const found = occurrencesIn(text, analysis);
    this.#files.set(path, { stamp, setup, found });
    return found;
  }
}
