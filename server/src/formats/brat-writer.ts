import type { AnnotatedDocument, Mention } from '../../../shared/src/annotation';
import { DBPEDIA } from '../../../shared/src/uris';
import { escapeAddress } from './addresses';
import { CodePoints } from './code-points';

const VALUE_TYPES = { date: 'Date', number: 'Number' };

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** A link is a normalisation. A NIL id or a value is a note. */
function detail(mention: Mention, n: number): string {
  if (mention.kind === 'entity' && mention.uri) {
    const { uri, label = mention.text } = mention;
    const reference = uri.startsWith(DBPEDIA) ? `DBpedia:${uri.slice(DBPEDIA.length)}` : `URI:${uri}`;
    return `N${n}\tReference T${n} ${escapeAddress(reference)}\t${oneLine(label)}\n`;
  }
  const note = mention.kind === 'entity' ? mention.nil : mention.value;
  return note === undefined ? '' : `#${n}\tAnnotatorNotes T${n}\t${note}\n`;
}

/** The `.ann` file. brat allows no line break in a span, so a name that wraps is written in fragments. */
export function write({ text, mentions }: AnnotatedDocument): string {
  const offsets = new CodePoints(text);
  const lines = mentions.map((mention, i) => {
    const fragments = [...mention.text.matchAll(/\S(?:.*\S)?/g)];
    const ranges = fragments.map(({ 0: part, index }) =>
      [index, index + part.length].map((offset) => offsets.fromUnits(mention.start + offset)).join(' '),
    );
    const type = mention.kind === 'entity' ? mention.type.replace(/[^\w-]+/g, '_') : VALUE_TYPES[mention.kind];
    return `T${i + 1}\t${type} ${ranges.join(';')}\t${fragments.join(' ')}\n${detail(mention, i + 1)}`;
  });
  return lines.join('');
}
