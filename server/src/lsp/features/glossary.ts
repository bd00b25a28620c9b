import { join, relative, resolve } from 'node:path';
import { AdelError } from '../../../../shared/src/errors';
import { isInside } from '../../../../shared/src/paths';
import { isHarmlessIndex } from '../../app/trust';
import type { Feature } from '../server';
import { OWN_GLOSSARY } from '../workspace';

/** "Add to my glossary" writes to the first table of the workspace among the indexes, or starts one. */
export const glossary: Feature = ({ client, documents }) => {
  client.onCommand('adel.action.addToGlossary', async ({ uri, term }) => {
    const { folder, settings } = await documents.get(uri).setup;
    if (folder === undefined) throw new AdelError('Open a folder, or save the document, to have a glossary.');
    const tables = settings.index.filter((name) => /\.[ct]sv$/i.test(name)).map((name) => resolve(folder, name));
    const path = tables.find((table) => isInside(folder, table)) ?? join(folder, OWN_GLOSSARY);
    if (!isHarmlessIndex(path, folder))
      throw new AdelError(`${path} leads out of the workspace, so it is not changed.`);
    const left = (await import('../../app/glossary-file')).addTerm(path, term).filter((field) => field !== 'type');
    await documents.refresh();
    const lost = left.length > 0 ? ` It has no column for the ${left.join(' or the ')}.` : '';
    client.show(`Added “${term.name}” to ${relative(folder, path)}.${lost}`);
  });
};
