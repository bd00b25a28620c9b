import { canonicalUri } from '../../../../shared/src/uris';
import type { IndexKind } from '../../knowledge/knowledge-base';
import { ANCHOR, type ReadContext, type StatementSink } from '../statements';
import { readLines } from './lines';

const COUNT = /^\d{1,9}$/;

/** Reads DBpedia Spotlight's statistics: name, URI and count, or name, times linked and times seen. */
export async function readLinkCounts(path: string, sink: StatementSink, context: ReadContext): Promise<IndexKind> {
  await readLines(path, context, (line) => {
    const [name, second = '', third = ''] = line.split('\t');
    if (second.startsWith('http') && COUNT.test(third)) sink.literal(canonicalUri(second), ANCHOR, name, Number(third));
    else if (COUNT.test(second) && COUNT.test(third)) sink.frequency(name, Number(second), Number(third));
    // -1 stands for a figure that was not counted.
    else if (!/^-?\d+$/.test(second)) return 'it is neither a name, a URI and a count nor a name and two counts';
    return undefined;
  });
  return 'dbpedia';
}
