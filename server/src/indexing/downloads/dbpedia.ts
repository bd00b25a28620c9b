import { AdelError } from '../../../../shared/src/errors';
import { type NetworkOptions, publicUrl } from '../http';
import { SparqlClient, sparqlIri, type SparqlRow } from '../sparql-client';
import { fetchText, type RemoteFile } from './remote-file';

export const DATABUS = 'https://databus.dbpedia.org';

/** What an index is made from: the group, the artifact, and its variants with the preferred one first. */
const PARTS: readonly (readonly [group: string, artifact: string, ...variants: string[]])[] = [
  ['generic', 'labels', ''],
  ['generic', 'redirects', 'transitive', ''],
  ['generic', 'disambiguations', ''],
  ['generic', 'wikilinks', ''],
  ['text', 'short-abstracts', ''],
  ['mappings', 'instance-types', 'transitive', 'specific'],
  ['mappings', 'mappingbased-literals', ''],
  ['spotlight', 'spotlight-wikistats', 'type=pairCounts'],
  ['spotlight', 'spotlight-wikistats', 'type=sfAndTotalCounts'],
];

// The Databus has moved its vocabulary once.
const dataId = (name: string): string =>
  `(<https://dataid.dbpedia.org/databus#${name}>|<http://dataid.dbpedia.org/ns/core#${name}>)`;

const urlsIn = (rows: readonly SparqlRow[]): string[] =>
  rows.flatMap((row) => (row.file ?? Object.values(row)[0])?.value ?? []);

/** The newest English file of a part. The order of the variants in a name changes between versions. */
function choose(urls: readonly string[], [, artifact, ...variants]: (typeof PARTS)[number]): string | undefined {
  const newestFirst = urls.toSorted().reverse();
  const variantOf = (url: string): string | undefined => {
    const [, name = ''] = /([^/]+?)\.(?:ttl|nt|tsv)(?:\.(?:bz2|bzip2|gz))?$/.exec(url.replaceAll('%3D', '=')) ?? [];
    const [first, ...rest] = name.split('_');
    return first === artifact && rest.includes('lang=en')
      ? rest.filter((part) => part !== 'lang=en').join('_')
      : undefined;
  };
  return variants.map((variant) => newestFirst.find((url) => variantOf(url) === variant)).find(Boolean);
}

/** The English files of the Databus collection `latest-core`, and the latest of those that it lacks. */
export async function dbpediaFiles(
  base: string,
  options: NetworkOptions,
  notice: (message: string) => void,
): Promise<RemoteFile[]> {
  const client = new SparqlClient(`${base}/sparql`, options);
  const collection = `${base}/dbpedia/collections/latest-core`;
  const listed = urlsIn(await client.select(await fetchText(collection, options, { Accept: 'text/sparql' })));
  if (!choose(listed, PARTS[0])) throw new AdelError(`${publicUrl(collection)} lists no English labels.`);

  // The files that the collection lists are enough for an index, so a failure of a further question is no reason to stop.
  const ask = (query: string): Promise<SparqlRow[]> =>
    client.select(query).catch((error: unknown) => {
      if (!(error instanceof AdelError)) throw error;
      notice(error.message);
      return [];
    });
  const urls: string[] = [];
  for (const part of PARTS) {
    const artifact = sparqlIri(`${publicUrl(base).replace(/\/$/, '')}/dbpedia/${part[0]}/${part[1]}`);
    const query = `SELECT DISTINCT ?file WHERE {
      ?version ${dataId('artifact')} ${artifact} ; <http://www.w3.org/ns/dcat#distribution>/${dataId('file')} ?file
      FILTER(CONTAINS(STR(?file), "lang=en")) }`;
    const url = choose(listed, part) ?? choose(urlsIn(await ask(query)), part);
    if (url) urls.push(url);
    else notice(`The Databus has no ${[part[1], part[2]].join(' ').trim()} in English, so the index will do without.`);
  }
  const sums = await ask(`SELECT ?file ?sum WHERE {
    VALUES ?file { ${urls.map(sparqlIri).join(' ')} } ?part ${dataId('file')} ?file ; ${dataId('sha256sum')} ?sum }`);
  return urls.map((url) => ({ url, sha256: sums.find(({ file }) => file?.value === url)?.sum?.value }));
}
