import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { GoldDocument, GoldMention } from '../../server/src/knowledge/gold';
import { uriOfTitle } from '../../shared/src/uris';

// Our own labelled documents. A line "=== markdown" or "=== plaintext" starts one, and a mention is {{text|TYPE}} when
// the text is its Wikipedia title, {{text|TYPE|Title}} when it is not, or {{text|TYPE|-}} for NIL.

const TYPES: Record<string, string> = { P: 'Person', L: 'Place', O: 'Organisation', W: 'Work', E: 'Event', X: 'Other' };
const MARK = /\{\{([^{}|]+)\|([PLOWEX])(?:\|([^{}|]+))?\}\}/g;

function unmark(marked: string): Pick<GoldDocument, 'text' | 'mentions'> {
  const mentions: GoldMention[] = [];
  let removed = 0;
  const text = marked.replace(MARK, (mark, name: string, type: string, title: string | undefined, at: number) => {
    const uri =
      title === '-'
        ? null
        : uriOfTitle((title ?? name).replace(/\s+/g, ' ').replace(/^./, (first) => first.toUpperCase()));
    mentions.push({ start: at - removed, end: at - removed + name.length, type: TYPES[type], uri });
    removed += mark.length - name.length;
    return name;
  });
  return { text, mentions };
}

export function readMarkedFile(path: string): GoldDocument[] {
  const parts = readFileSync(path, 'utf8').split(/^=== (markdown|plaintext).*\n/m);
  const name = path.replace(/.*[/\\]|\.txt$/g, '');
  return parts.flatMap((language, i) =>
    i % 2 === 1
      ? { id: `${name}-${(i + 1) / 2}`, language: language as GoldDocument['language'], ...unmark(parts[i + 1]) }
      : [],
  );
}

export function readMarkedFolder(folder: string): GoldDocument[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.txt'))
    .sort()
    .flatMap((name) => readMarkedFile(join(folder, name)));
}
