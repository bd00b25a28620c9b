import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { folderWith } from './files';
import { type ClientOptions, LspClient } from './lsp-client';
import { buildSmallIndex } from './small-index';

export const DBR = 'http://dbpedia.org/resource/';

/** The time that `expect.poll` gives the server, which looks at the disk once a second. */
export const SOON = { timeout: 30_000 };

let smallIndex: Promise<string> | undefined;

async function start(settings: object, folder: string, options?: Partial<ClientOptions>) {
  const index = 'index' in settings ? undefined : [await (smallIndex ??= buildSmallIndex())];
  return new LspClient({ folders: { [folder]: { index, ...settings } }, ...options }).start();
}

/** A server for one test: on the small index, unless the settings name another. */
export async function startEditor(settings: object = {}, folder = folderWith(), options?: Partial<ClientOptions>) {
  const editor = await start(settings, folder, options);
  onTestFinished(() => editor.stop());
  return editor;
}

/** A server for the tests of one file or group. `open` gives each text a new name. */
export function useEditor(settings: object = {}) {
  let opened = 0;
  const shared = {
    editor: undefined as unknown as LspClient,
    open: (text: string, extension = 'md') => shared.editor.open(`${++opened}.${extension}`, text),
  };
  beforeAll(async () => void (shared.editor = await start(settings, folderWith())));
  afterAll(() => shared.editor.stop());
  return shared;
}
