import { AdelError } from '../../../../shared/src/errors';
import { addressOf } from '../../formats/addresses';
import { unlinkEdits } from '../../formats/markdown-links/unlink';
import { linkDocumentEdit, linkEdit, workspaceEdit } from '../edits';
import { spanOf } from '../positions';
import type { Feature } from '../server';

/** The link edits that the extension's commands ask for, and the commands that open and copy a link. */
export const links: Feature = ({ connection, client, documents }) => {
  client.onRequest('adel/link', async ({ uri, range, entity }) => {
    const snapshot = await documents.get(uri).snapshot();
    if (addressOf(entity, snapshot.setup.linkOptions) === undefined)
      throw new AdelError('This entity has no page to link to.');
    const edit = linkEdit(client, snapshot, { ...spanOf(snapshot.text, range), uri: entity });
    if (!edit) throw new AdelError('This text is in a link already, or a link here would break the markup around it.');
    return edit;
  });
  client.onRequest('adel/unlink', async ({ uri, range }) => {
    const snapshot = await documents.get(uri).snapshot();
    return workspaceEdit(client, snapshot, unlinkEdits(snapshot.analysis, snapshot.text.offsetAt(range.start))) ?? null;
  });
  client.onRequest(
    'adel/linkDocument',
    async ({ uri, which }) => (await linkDocumentEdit(client, await documents.get(uri).snapshot(), which)) ?? null,
  );

  client.onCommand('adel.action.open', async ({ address }) => {
    if (!client.capabilities.window?.showDocument?.support) return client.show(address);
    await connection.window.showDocument({ uri: address, external: !address.startsWith('file:') });
  });
  // LSP has no clipboard.
  client.onCommand('adel.action.copy', ({ text }) => client.show(text));
};
