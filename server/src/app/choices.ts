import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, relative, resolve, sep } from 'node:path';
import { unescape } from 'node:querystring';
import { pathToFileURL } from 'node:url';
import type { Choice } from '../../../shared/src/annotation';
import { wayToFile } from '../../../shared/src/paths';
import { casingOf, fitsCasing } from '../knowledge/keys';
import { foldName, wordsOf } from '../text/tokens';
import { fileStamp } from './file-stamp';
import { fileError, readText } from './text-files';

/** `document` is a path from the workspace folder, with `/`. Without it, the choice holds for every document. */
export type StoredChoice = Choice & { document?: string };

interface Contents {
  readonly stamp: string;
  readonly stored: readonly StoredChoice[];
  /** The choices that hold in each document that has its own, and under `undefined` those of all others. */
  readonly byDocument: Map<string | undefined, readonly Choice[]>;
}

const NONE: readonly Choice[] = [];
const cache = new Map<string, Contents>();

function choicesPath(workspace: string): string {
  return join(workspace, '.adel', 'choices.json');
}

/** The nearest folder, from this one up to `top`, that has a choices file. */
export function nearestWorkspace(folder: string, top?: string): string | undefined {
  for (let at = resolve(folder); ; at = dirname(at)) {
    if (fileStamp(choicesPath(at))) return at;
    if (at === top || at === dirname(at)) return undefined;
  }
}

/** How a choices file names a document. */
export function documentKey(workspace: string, documentPath: string): string {
  return relative(workspace, resolve(documentPath)).split(sep).join('/').normalize();
}

/** An entity that is a file of the workspace is stored as a relative path, so that the choice holds in every clone. */
function withUri(choice: StoredChoice, convert: (uri: string) => string | undefined): StoredChoice {
  return choice.action === 'link' ? { ...choice, uri: convert(choice.uri) ?? choice.uri } : choice;
}

function withFullUri(choice: StoredChoice, workspace: string): StoredChoice {
  return withUri(choice, (uri) => {
    if (/^[a-z][a-z\d+.-]*:/i.test(uri)) return uri;
    const [, path, fragment] = /^([^#]*)(.*)$/s.exec(uri) ?? [];
    return pathToFileURL(resolve(workspace, unescape(path))).href + fragment;
  });
}

/** A choice as the file has it, with a full URI, and with its document as `documentKey` spells it. */
function readChoice(choice: StoredChoice, workspace: string): StoredChoice {
  const document = choice.document && posix.normalize(choice.document.replaceAll('\\', '/')).normalize();
  return withFullUri(document ? { ...choice, document } : choice, workspace);
}

async function load(workspace: string): Promise<Contents> {
  const path = choicesPath(workspace);
  const stamp = fileStamp(path);
  if (cache.get(path)?.stamp !== stamp) {
    const text = stamp && readText(path);
    const written = text.trim() ? (await import('./choices-file')).parseChoices(text, path).choices : [];
    const stored = written.map((choice) => readChoice(choice, workspace));
    const byDocument = new Map<string | undefined, Choice[]>([[undefined, stored.filter(({ document }) => !document)]]);
    for (const choice of stored) {
      if (!choice.document) continue;
      // A later choice replaces an earlier one, so a document's own come last.
      const own = byDocument.get(choice.document) ?? [...(byDocument.get(undefined) ?? [])];
      own.push(choice);
      byDocument.set(choice.document, own);
    }
    if (cache.get(path)?.stamp !== stamp) cache.set(path, { stamp, stored, byDocument });
  }
  return cache.get(path) as Contents;
}

/** Every choice stored in a workspace folder. A file that does not parse gives an AdelError. */
export async function storedChoices(workspace: string): Promise<readonly StoredChoice[]> {
  return (await load(workspace)).stored;
}

/** The choices that hold in one document of a workspace. It is the same array until the file changes. */
export async function choicesIn(workspace: string, documentPath?: string): Promise<readonly Choice[]> {
  const { byDocument } = await load(workspace);
  return byDocument.get(documentPath && documentKey(workspace, documentPath)) ?? byDocument.get(undefined) ?? NONE;
}

/** The choices that hold in a document, from the nearest workspace above it. */
export async function choicesFor(documentPath: string): Promise<readonly Choice[]> {
  const workspace = nearestWorkspace(dirname(resolve(documentPath)));
  return workspace === undefined ? NONE : choicesIn(workspace, documentPath);
}

/** Two choices with the same key rule on the same name in the same place. The keys also give the file's order. */
export function choiceKey({ name, document = '' }: Pick<StoredChoice, 'name' | 'document'>): string {
  return `${foldName(name)}\0${casingOf(wordsOf(name))}\0${document}`;
}

/** The choice that rules on a name as it is written: one on "Apple" and one on "apple" are two. */
export function choiceOn(written: string, choices: readonly Choice[]): Choice | undefined {
  const [folded, casing] = [foldName(written), casingOf(wordsOf(written))];
  const alike = choices.filter(({ name }) => foldName(name) === folded);
  return (
    alike.findLast(({ name }) => casingOf(wordsOf(name)) === casing) ??
    alike.findLast(({ name }) => fitsCasing(casingOf(wordsOf(name)), casing))
  );
}

function inFileOrder(choices: readonly StoredChoice[]): StoredChoice[] {
  const byKey = new Map(choices.map((choice) => [choiceKey(choice), choice]));
  return [...byKey].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, choice]) => choice);
}

/**
 * Rewrites a workspace's choices, sorted, in one step. Of two with the same key the later is kept. A file that does not
 * parse gives an AdelError and stays as it is.
 */
export async function changeChoices(
  workspace: string,
  change: (stored: readonly StoredChoice[]) => readonly StoredChoice[],
): Promise<void> {
  const { CHOICES_FORMAT_VERSION, parseChoices } = await import('./choices-file');
  // Nothing is awaited from here on, so two changes cannot interleave.
  const path = choicesPath(workspace);
  const before = fileStamp(path) && readText(path);
  const file = before.trim() ? parseChoices(before, path) : { formatVersion: CHOICES_FORMAT_VERSION, choices: [] };
  const fields = ['$schema', 'formatVersion', 'choices', 'name', 'action', 'uri', 'label', 'document'];
  const changed = change(file.choices.map((choice) => readChoice(choice, workspace)));
  const choices = inFileOrder(changed).map((choice) => withUri(choice, (uri) => wayToFile(uri, workspace, workspace)));
  const text = `${JSON.stringify({ ...file, choices }, fields, 2)}\n`;
  parseChoices(text, path);
  try {
    const draft = `${path}.${process.pid}.new`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, before.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text, { flag: 'wx', flush: true });
    renameSync(draft, path);
  } catch (error) {
    throw fileError(path, error);
  }
}
