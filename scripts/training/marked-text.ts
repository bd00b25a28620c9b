import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { GoldDocument, GoldMention } from '../../server/src/knowledge/gold';
import type { Span } from '../../shared/src/annotation';
import { uriOfTitle } from '../../shared/src/uris';

// Our own labelled documents. A line "=== markdown" or "=== plaintext" starts one, and a mention is {{text|TYPE}} when
// the text is its Wikipedia title, {{text|TYPE|Title}} when it is not, or {{text|TYPE|-}} for NIL.

const TYPES: Record<string, string> = { P: 'Person', L: 'Place', O: 'Organisation', W: 'Work', E: 'Event', X: 'Other' };
const MARK = /\{\{([^{}|]+)\|([A-Z])(?:\|([^{}|]+))?\}\}/g;

export interface Mark extends Span {
  readonly name: string;
  readonly letter: string;
  readonly target: string | undefined;
}

/** Says what the marks of one document mean. */
export type MarkReader = (marks: readonly Mark[]) => GoldMention[];

const wikipediaMentions: MarkReader = (marks) =>
  marks.map(({ start, end, name, letter, target = name }) => {
    const title = target.replace(/\s+/g, ' ').replace(/^./, (first) => first.toUpperCase());
    return { start, end, type: TYPES[letter], uri: target === '-' ? null : uriOfTitle(title) };
  });

function unmark(marked: string, read: MarkReader): Pick<GoldDocument, 'text' | 'mentions'> {
  const marks: Mark[] = [];
  let removed = 0;
  const text = marked.replace(MARK, (mark, name: string, letter: string, target: string | undefined, at: number) => {
    marks.push({ start: at - removed, end: at - removed + name.length, name, letter, target });
    removed += mark.length - name.length;
    return name;
  });
  return { text, mentions: read(marks) };
}

export function readMarkedFile(path: string, read = wikipediaMentions): GoldDocument[] {
  const parts = readFileSync(path, 'utf8').split(/^=== (markdown|plaintext).*\n/m);
  const name = path.replace(/.*[/\\]|\.txt$/g, '');
  return parts.flatMap((language, i) =>
    i % 2 === 1
      ? { id: `${name}-${(i + 1) / 2}`, language: language as GoldDocument['language'], ...unmark(parts[i + 1], read) }
      : [],
  );
}

export function readMarkedFolder(folder: string, read?: MarkReader): GoldDocument[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.txt'))
    .sort()
    .flatMap((name) => readMarkedFile(join(folder, name), read));
}
