import { join } from 'node:path';
import { findSources, type SourceOptions } from '../../server/src/app/sources';
import { buildIndex } from '../../server/src/indexing/builder';
import type { Source } from '../../server/src/indexing/statements';
import { openStore } from '../../server/src/stores/open';
import { DBPEDIA } from '../../shared/src/uris';
import { expandIri } from '../../server/src/knowledge/prefixes';
import { folderWith } from './files';

/** Everything that an index holds, in the order of the URIs, with neighbours by their labels. */
export async function contentsOf(folder: string) {
  const store = await openStore(folder);
  try {
    const ids = Array.from({ length: store.info.counts.entities }, (_, id) => id);
    const [entities, columns] = [await store.entities(ids), await store.columns(ids)];
    return entities
      .map((entity, id) => ({
        ...entity,
        neighbours: entity.neighbours.map((other) => entities[other].label).sort(),
        columns: Object.fromEntries(Object.entries(columns[id]).map(([name, values]) => [name, values.toSorted()])),
      }))
      .sort((a, b) => (a.uri < b.uri ? -1 : 1));
  } finally {
    await store.close();
  }
}

/** Builds an index, and returns what it holds and what the build said. */
export async function indexSources(sources: readonly Source[]) {
  const folder = join(folderWith(), 'index');
  const messages: string[] = [];
  const say = (message: string) => messages.push(message.replace(/^.*files-\w+[\\/]/, ''));
  const { info } = await buildIndex(folder, sources, {
    onSkip: (place, line, cause) => say(`${place}:${line}: ${cause}`),
    onNotice: say,
  });
  const entities = await contentsOf(folder);
  return { folder, info, messages, entities, labels: entities.map(({ label }) => label) };
}

export async function indexFiles(files: Record<string, string | Uint8Array>, options: SourceOptions = {}) {
  const root = folderWith(files);
  return { root, ...(await indexSources(await findSources([root], options))) };
}

/** N-Triples from short statements, such as `Oslo rdfs:label "Oslo"@en`. A bare word is a DBpedia title. */
export function nTriples(...statements: string[]) {
  const term = (text: string) => {
    if (/^["<]/.test(text)) return text;
    return `<${expandIri(text) === text ? DBPEDIA + text : expandIri(text)}>`;
  };
  return statements.map((line) => `${/^(\S+) (\S+) (.*)$/s.exec(line)!.slice(1).map(term).join(' ')} .\n`).join('');
}

/** A dump of this many labelled things, one on each line. */
export function labelledThings(count: number, word = 'Thing') {
  const line = (i: number) => `<https://example.org/${i}> <${expandIri('rdfs:label')}> "${word} ${i}" .\n`;
  return Array.from({ length: count }, (_, i) => line(i + 1)).join('');
}
