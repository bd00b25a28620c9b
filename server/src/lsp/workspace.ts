import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { DidChangeConfigurationNotification, type InitializeParams, MessageType } from 'vscode-languageserver/node';
import { URI, Utils } from 'vscode-uri';
import type { Choice } from '../../../shared/src/annotation';
import { messageOf } from '../../../shared/src/errors';
import { isInside } from '../../../shared/src/paths';
import { readSettings, type Settings, type TrustSettings } from '../../../shared/src/settings';
import { choicesIn, documentKey, nearestWorkspace } from '../app/choices';
import type { Annotator } from '../app/factory';
import { fileStamp } from '../app/file-stamp';
import { inputStamp } from '../app/input-stamp';
import { isHarmlessIndex, isHarmlessProfile } from '../app/trust';
import type { LinkOptions } from '../formats/markdown-links/link';
import { Annotators } from './annotators';
import type { Client } from './client';

/** "Add to my glossary" writes here when the settings name no glossary, and it is then used without being named. */
export const OWN_GLOSSARY = '.adel/glossary.csv';

/** All that a document's result depends on beside its text. */
export interface Setup {
  readonly settings: Settings;
  /** Undefined for a document that is not a file. */
  readonly path: string | undefined;
  /** Where relative paths start: its workspace folder, or else its own. An untitled document may have neither. */
  readonly folder: string | undefined;
  /** The folder whose choices file it uses. */
  readonly choicesFolder: string | undefined;
  readonly choices: readonly Choice[];
  readonly isExcluded: boolean;
  readonly linkOptions: LinkOptions;
  /** Changes when its indexes or profile do. */
  readonly stamp: string;
  /** What is wrong, but does not stop the work. */
  readonly problems: readonly string[];
  annotator(): Promise<Annotator>;
}

const NO_CHOICES: readonly Choice[] = [];

export function pathOf(uri: string): string | undefined {
  return uri.startsWith('file:') ? URI.parse(uri).fsPath : undefined;
}

export function fileName(uri: string): string {
  return Utils.basename(URI.parse(uri));
}

export function isSameSetup(a: Setup, b: Setup): boolean {
  const plain = (setup: Setup): string => JSON.stringify({ ...setup, choices: undefined });
  return a.choices === b.choices && plain(a) === plain(b);
}

/** Leaves out what an untrusted folder's settings may not ask for. */
function restrict(settings: Settings, { untrusted }: TrustSettings, folder: string, problems: string[]): Settings {
  if (!untrusted) return settings;
  const check = (value: string, isAllowed: boolean): boolean => {
    if (!isAllowed) problems.push(`"${value}" is not used until you trust this workspace.`);
    return isAllowed;
  };
  const { index, profile } = settings;
  return readSettings({
    ...settings,
    index: index.filter((name) => check(name, !!untrusted.index?.includes(name) || isHarmlessIndex(name, folder))),
    profile: check(profile, profile === untrusted.profile || isHarmlessProfile(profile)) ? profile : untrusted.profile,
  });
}

/** The editor's folders and their settings. */
export class Workspace {
  readonly annotators = new Annotators();
  /** Called when the settings or the folders have changed. */
  onChange: () => void = () => undefined;
  readonly #client: Client;
  readonly #sections = new Map<string, Promise<unknown>>();
  #folders: string[];
  /** The settings that the client last sent unasked. */
  #pushed: unknown;

  constructor(client: Client, { workspaceFolders, rootUri }: InitializeParams) {
    const { connection, capabilities, options } = client;
    const paths = (folders: readonly { uri: string }[]): string[] => folders.flatMap(({ uri }) => pathOf(uri) ?? []);
    const changed = (): void => {
      this.#sections.clear();
      this.onChange();
    };
    this.#client = client;
    this.#folders = paths(workspaceFolders ?? [{ uri: rootUri ?? '' }]);
    this.#pushed = options.adel ?? options;
    connection.onDidChangeConfiguration(({ settings }) => {
      this.#pushed = (settings as { adel?: unknown } | null)?.adel ?? this.#pushed;
      changed();
    });
    connection.onInitialized(() => {
      if (capabilities.workspace?.didChangeConfiguration?.dynamicRegistration)
        connection.client.register(DidChangeConfigurationNotification.type).catch(() => undefined);
      if (!capabilities.workspace?.workspaceFolders) return;
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        this.#folders = [...this.#folders.filter((folder) => !paths(removed).includes(folder)), ...paths(added)];
        changed();
      });
    });
  }

  get folders(): readonly string[] {
    return this.#folders;
  }

  /** Looks at the settings and the disk as they are now. */
  async setupOf(uri: string): Promise<Setup> {
    const path = pathOf(uri);
    const holders = this.#folders.filter((folder) => path === undefined || isInside(folder, path));
    const root = (path === undefined ? holders : holders.sort((a, b) => b.length - a.length)).at(0);
    const choicesFolder = path === undefined ? root : (nearestWorkspace(dirname(path), root) ?? root ?? dirname(path));
    const folder = root ?? choicesFolder;
    const base = folder ?? homedir();

    const problems: string[] = [];
    const section = (await this.#section(root)) ?? {};
    const given = readSettings(section);
    const own = folder !== undefined && fileStamp(join(folder, OWN_GLOSSARY)) ? [OWN_GLOSSARY] : [];
    const settings = restrict({ ...given, index: [...new Set([...given.index, ...own])] }, section, base, problems);
    let choices = NO_CHOICES;
    try {
      if (choicesFolder !== undefined) choices = await choicesIn(choicesFolder, path);
    } catch (error) {
      problems.push(`${messageOf(error)} Your choices are not used until the file is mended.`);
    }

    const options = { index: settings.index, profile: settings.profile, folder: base };
    const stamp = inputStamp(options);
    const folders = folder === undefined ? undefined : { document: path ? dirname(path) : folder, workspace: folder };
    return {
      settings,
      path,
      folder,
      choicesFolder,
      choices,
      isExcluded: path !== undefined && (await isExcluded(documentKey(base, path), settings.excludePatterns)),
      linkOptions: { style: settings.linkStyle, site: settings.linkTarget, folders },
      stamp,
      problems,
      annotator: () =>
        this.annotators.get(stamp, options, (message) => this.#client.report(message, MessageType.Warning)),
    };
  }

  #section(folder: string | undefined): Promise<unknown> {
    const { connection, capabilities } = this.#client;
    let section = this.#sections.get(folder ?? '');
    if (!section) {
      const scopeUri = folder && URI.file(folder).toString();
      section = capabilities.workspace?.configuration
        ? connection.workspace.getConfiguration({ section: 'adel', scopeUri }).then(
            (pulled: unknown) => pulled ?? this.#pushed,
            () => this.#pushed,
          )
        : Promise.resolve(this.#pushed);
      this.#sections.set(folder ?? '', section);
    }
    return section;
  }
}

/** A pattern that matches a folder covers all that is in it, and one without a slash matches at any depth. */
async function isExcluded(path: string, patterns: readonly string[]): Promise<boolean> {
  if (patterns.length === 0) return false;
  const { default: picomatch } = await import('picomatch');
  const globs = patterns
    .map((pattern) => pattern.replace(/\/$/, ''))
    .map((pattern) => (pattern.includes('/') ? pattern.replace(/^\.?\//, '') : `**/${pattern}`));
  return picomatch.isMatch(path, globs.flatMap((glob) => [glob, `${glob}/**`]).filter(Boolean), { dot: true });
}
