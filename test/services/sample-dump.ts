import { readCore } from '../../scripts/starter/tables';
import { readMarkedFolder } from '../../scripts/training/marked-text';
import { packagePath } from '../../shared/src/package-root';
import { uriOfTitle } from '../../shared/src/uris';

const RDFS = 'http://www.w3.org/2000/01/rdf-schema#';
const DBO = 'http://dbpedia.org/ontology/';

/** The starter's described entities of at least some fame, as DBpedia's N-Triples. */
export function sampleDump(lowestFame: number): string {
  const iri = (title: string): string => `<${uriOfTitle(title).replace(/["^`\\{}|<>]/g, encodeURIComponent)}>`;
  const rows = readCore().filter(({ fame }) => fame >= lowestFame);
  return rows
    .flatMap(({ title, description, names, related, class: kind }) =>
      [
        `<${RDFS}label> ${JSON.stringify(title)}@en`,
        `<${RDFS}comment> ${JSON.stringify(description)}@en`,
        `<http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <${DBO}${kind}>`,
        ...names.map((name) => `<${DBO}alias> ${JSON.stringify(name)}@en`),
        ...related.map((other) => `<${DBO}wikiPageWikiLink> ${iri(other)}`),
      ].map((rest) => `${iri(title)} ${rest} .\n`),
    )
    .join('');
}

/** Our own training documents, as lines of a corpus. */
export function sampleCorpus(): string[] {
  const documents = readMarkedFolder(packagePath('server/data/training'));
  return documents.map(({ id, text, language }) => `${JSON.stringify({ id, text, language })}\n`);
}
