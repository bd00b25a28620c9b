import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { AdelError, messageOf } from '../../../shared/src/errors';

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
};

export function fileError(path: string, error: unknown): AdelError {
  return new AdelError(`${path}: ${CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error)}.`);
}

export function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw fileError(path, error);
  }
}

/** UTF-8 without its byte-order mark. Anything else is an error that names the first bad line. */
export function decodeText(bytes: Buffer, name: string, firstLine = 1): string {
  const isText = (part: Buffer): boolean => isUtf8(part) && !part.includes(0);
  if (isText(bytes)) return new TextDecoder().decode(bytes);
  let line = firstLine;
  for (
    let from = 0, to = bytes.indexOf(10);
    to >= 0 && isText(bytes.subarray(from, to));
    from = to + 1, to = bytes.indexOf(10, from)
  )
    line++;
  throw new AdelError(`${name}:${line}: not UTF-8 text. If it is text, save it as UTF-8.`);
}

export function readText(path: string): string {
  return decodeText(readBytes(path), path);
}
