import { DocumentHighlightKind } from 'vscode-languageserver/node';
import { isEntity, keyOf } from '../mentions';
import { rangeOf } from '../positions';
import type { Feature } from '../server';

export const references: Feature = ({ connection, documents, mentions }) => {
  connection.onDocumentHighlight(async ({ textDocument, position }) => {
    const snapshot = await documents.active(textDocument.uri);
    const mention = snapshot?.analysis.mentionAt(snapshot.text.offsetAt(position));
    if (!snapshot || !isEntity(mention)) return null;
    return snapshot.analysis.mentions
      .filter((other) => isEntity(other) && keyOf(other) === keyOf(mention))
      .map((other) => ({ range: rangeOf(snapshot.text, other), kind: DocumentHighlightKind.Text }));
  });

  connection.onReferences(async ({ textDocument, position }, token) => {
    const snapshot = await documents.active(textDocument.uri);
    const mention = snapshot?.analysis.mentionAt(snapshot.text.offsetAt(position));
    if (!isEntity(mention)) return null;
    const groups = await mentions.byEntity('workspace', undefined, token);
    const group = [...groups.values()].find((list) => list.some((other) => keyOf(other.mention) === keyOf(mention)));
    return group?.map(({ uri, range }) => ({ uri, range })) ?? null;
  });
  return { documentHighlightProvider: true, referencesProvider: true };
};
