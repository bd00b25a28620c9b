import { readFileSync } from 'node:fs';
import { decodeText } from '../../../shared/src/decode-text';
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

export function readText(path: string): string {
  return decodeText(readBytes(path), path);
}
