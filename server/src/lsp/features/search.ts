import { meaningsOf, pointedName } from '../names';
import { rangeOf, spanOf } from '../positions';
import type { Feature } from '../server';

const MOST_RESULTS = 30;

/** What the extension's entity picker lists. */
export const search: Feature = ({ client, documents }) => {
  client.onRequest('adel/name', async ({ uri, range }) => {
    const snapshot = await documents.get(uri).snapshot();
    const pointed = pointedName(snapshot, spanOf(snapshot.text, range));
    if (!pointed) return null;
    const { name, mention } = pointed;
    return {
      range: rangeOf(snapshot.text, pointed),
      name,
      entity: mention?.uri ? { uri: mention.uri, label: mention.label ?? name } : undefined,
      candidates: await meaningsOf(snapshot, pointed, MOST_RESULTS),
    };
  });
  client.onRequest('adel/search', async ({ uri, query }) =>
    (await documents.get(uri).snapshot()).annotator.complete(query, MOST_RESULTS),
  );
};
