import { dirname } from 'node:path';
import { documentKey } from '../../app/choices';
import { FORMAT_NAMES, formatNamed, writeDocuments } from '../../formats/writers';
import type { Feature } from '../server';
import { fileName, pathOf } from '../workspace';

/** Gives the open document in any of the command line's formats. The extension saves the result. */
export const exporting: Feature = ({ client, documents }) => {
  client.onRequest('adel/formats', async () =>
    FORMAT_NAMES.map((name) => {
      const { label, extension, textExtension } = formatNamed(name);
      return { name, label, extension, textExtension };
    }),
  );
  client.onRequest('adel/export', async ({ uri, format, target }) => {
    const { analysis, annotator, choices, language, setup } = await documents.get(uri).snapshot();
    const { path, folder, linkOptions } = setup;
    const id = path && folder ? documentKey(folder, path) : fileName(uri);
    const saved = pathOf(target);
    return writeDocuments(format, [{ id, text: analysis.text, language, mentions: analysis.mentions }], {
      ...linkOptions,
      folders: saved && folder ? { document: dirname(saved), workspace: folder } : undefined,
      reannotate: (text) => annotator.annotate({ text, language: 'markdown' }, { choices }),
    });
  });
};
