import { isUtf8 } from 'node:buffer';
import { AdelError } from './errors';

const decoder = new TextDecoder();

/** UTF-8 without its byte-order mark. Anything else is an error that names the first bad line. */
export function decodeText(bytes: Buffer, name: string, firstLine = 1): string {
  const isText = (part: Buffer): boolean => isUtf8(part) && !part.includes(0);
  if (isText(bytes)) return decoder.decode(bytes);
  let line = firstLine;
  for (
    let from = 0, to = bytes.indexOf(10);
    to >= 0 && isText(bytes.subarray(from, to));
    from = to + 1, to = bytes.indexOf(10, from)
  )
    line++;
  throw new AdelError(`${name}:${line}: not UTF-8 text. If it is text, save it as UTF-8.`);
}
