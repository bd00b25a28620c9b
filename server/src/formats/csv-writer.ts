import type { AnnotatedDocument } from '../../../shared/src/annotation';
import { lineCounter } from './mentions';

// Without a byte-order mark, Excel garbles every letter outside ASCII.
export const header = '\ufeffdocument,line,start,end,text,kind,type,uri,label,confidence,nil,value,description\r\n';

// Where a spreadsheet splits at semicolons or tabs instead, a cell can also start inside ours.
const FORMULA = /(?<=^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])|^(?=[\t\r])/g;

function cell(value: string | number | null | undefined): string {
  if (typeof value !== 'string') return String(value ?? '');
  const text = value.replace(FORMULA, "'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row for each mention. */
export function write({ id, text, mentions }: AnnotatedDocument): string {
  const placeOf = lineCounter(text);
  let output = '';
  for (const mention of mentions) {
    const details =
      mention.kind === 'entity'
        ? [mention.type, mention.uri, mention.label, mention.confidence, mention.nil, '', mention.description]
        : ['', '', '', '', '', mention.value, ''];
    const row = [id, placeOf(mention.start)[0], mention.start, mention.end, mention.text, mention.kind, ...details];
    output += `${row.map(cell).join(',')}\r\n`;
  }
  return output;
}
