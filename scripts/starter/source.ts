import {
  ALIAS,
  ANCHOR,
  COMMENT,
  CONTEXT,
  LABEL,
  REDIRECT,
  type Source,
  type StatementSink,
} from '../../server/src/indexing/statements';
import { splitTitle } from '../../server/src/knowledge/entity';
import { uriOfTitle } from '../../shared/src/uris';
import type { CoreRow, TailRow } from './tables';

/** For each level of fame, how many CrossWikis strings an entity of that level typically has. */
const STRINGS_OF_FAME = [0, 12, 18, 28, 45, 80, 150, 290, 600, 1400];

/** CrossWikis refines the rough fame, but dates from 2011 and so may not lower it much. */
function weightOf({ fame }: CoreRow, strings = 0): number {
  const typical = STRINGS_OF_FAME[fame];
  return typical * Math.max(0.85, Math.min(1.6, (strings / typical) ** 0.4));
}

function addCore(row: CoreRow, tail: TailRow | undefined, sink: StatementSink): void {
  const uri = uriOfTitle(row.title);
  sink.literal(uri, LABEL, row.title);
  sink.literal(uri, COMMENT, row.description);
  sink.literal(uri, CONTEXT, row.related.map((title) => splitTitle(title).name).join(', '));
  sink.type(uri, `dbo:${row.class}`);
  sink.fame(uri, weightOf(row, tail?.strings));
  for (const name of row.names) sink.literal(uri, ALIAS, name);
  for (const title of row.related) sink.link(uri, uriOfTitle(title));
}

/** The starter's tables as one source. `former` maps an old title to today's. */
export function starterSource(
  core: readonly CoreRow[],
  tail: readonly TailRow[],
  former: ReadonlyMap<string, string>,
): Source {
  return {
    name: 'the starter tables',
    size: 0,
    async read(sink) {
      const described = new Map<string, TailRow | undefined>(core.map(({ title }) => [title, undefined]));
      for (const row of tail) {
        const title = former.get(row.title) ?? row.title;
        const uri = uriOfTitle(title);
        if (described.has(title)) {
          if (row.strings > (described.get(title)?.strings ?? 0)) described.set(title, row);
        } else {
          sink.literal(uri, LABEL, title);
          sink.fame(uri, row.strings);
        }
        for (const name of row.names) sink.literal(uri, ANCHOR, name);
      }
      for (const row of core) addCore(row, described.get(row.title), sink);
      for (const [old, title] of former) sink.literal(uriOfTitle(title), REDIRECT, old);
      return 'dbpedia';
    },
  };
}
