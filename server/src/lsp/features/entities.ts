import type { EntityRow } from '../../../../shared/src/messages';
import { oneLine } from '../mentions';
import type { Feature } from '../server';
import type { Occurrence } from '../workspace-mentions';

function rowOf([key, occurrences]: [string, Occurrence[]]): EntityRow {
  // A NIL cluster goes by its fullest name.
  const { mention } = occurrences.reduce((a, b) => (b.mention.text.length > a.mention.text.length ? b : a));
  const { label = mention.text, type, description, uri } = mention;
  return {
    key,
    label: oneLine(label),
    type,
    description: description && oneLine(description, 300),
    isNil: uri === null,
    count: occurrences.length,
  };
}

/** What the Entities view lists. */
export const entities: Feature = ({ client, mentions }) => {
  client.onRequest('adel/entities', async ({ scope, uri }, token) =>
    Array.from(await mentions.byEntity(scope, uri, token), rowOf).sort(
      (a, b) => b.count - a.count || a.label.localeCompare(b.label, 'en'),
    ),
  );
  client.onRequest('adel/mentions', async ({ scope, uri, key }, token) => {
    const found = (await mentions.byEntity(scope, uri, token)).get(key) ?? [];
    return found.map(({ uri, range, preview }) => ({ uri, range, preview }));
  });
};
