import type { AnnotatedDocument, EntityMention } from '../../../shared/src/annotation';
import { BARRIER, readable } from '../text/marks';
import { proseReader } from '../text/prose';
import { tokenize } from '../text/tokens';
import { entitiesOf, withoutOverlaps } from './mentions';

const field = (text: string): string => text.replace(/\s+/g, '_');

function tokensOf(prose: string): string[] {
  return tokenize(prose)
    .map(({ start, end }) => readable(prose.slice(start, end)))
    .filter((token) => token !== '' && !token.startsWith(BARRIER));
}

/** The rows of the text between names. A sentence ends only there. */
function outside(prose: string): string {
  return prose
    .split(/(?<=[.!?]["”’)]?)\s+(?![\s\p{Ll}])/u)
    .map((sentence) => tokensOf(sentence).reduce((rows, token) => `${rows}${token}\tO\t_\n`, ''))
    .join('\n');
}

function inside(prose: string, { type, uri, nil }: EntityMention): string {
  const link = field(uri ?? nil ?? '_');
  return tokensOf(prose).reduce((rows, token, i) => `${rows}${token}\t${i ? 'I' : 'B'}-${field(type)}\t${link}\n`, '');
}

/** A token, its IOB2 tag and its link on each line. It has the prose only, and no dates or numbers are tagged. */
export function write({ text, language, mentions }: AnnotatedDocument): string {
  const names = withoutOverlaps(entitiesOf(mentions));
  let output = '-DOCSTART-\tO\t_\n\n';
  let next = 0;
  for (const { start, text: prose } of proseReader(language).read(text).blocks) {
    let [rows, reached] = ['', 0];
    for (; next < names.length && names[next].start < start + prose.length; next++) {
      const [from, to] = [Math.max(0, names[next].start - start), Math.max(0, names[next].end - start)];
      rows += outside(prose.slice(reached, from)) + inside(prose.slice(from, to), names[next]);
      reached = to;
    }
    rows = (rows + outside(prose.slice(reached))).trimEnd();
    if (rows !== '') output += `${rows}\n\n`;
  }
  return output;
}
