import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { AdelError } from '../../../../shared/src/errors';
import { type NetworkOptions, PassingError, publicUrl, request, withRetries } from '../http';

/** A file of a published dump. */
export interface RemoteFile {
  readonly url: string;
  readonly sha256?: string;
}

export interface SizedFile extends RemoteFile {
  /** In bytes; 0 when the server does not say. */
  readonly size: number;
  /** Where it goes. The name differs for each release, so a part of one is never continued with another. */
  readonly path: string;
}

// Byte ranges count the file as it is stored.
const AS_STORED = { 'Accept-Encoding': 'identity' };
const RANGE_NOT_SATISFIABLE = 416;

export const partOf = (path: string): string => `${path}.part`;

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** How much of a file is here already. */
export function bytesAtHand({ path }: SizedFile): number {
  return sizeOf(path) || sizeOf(partOf(path));
}

export function fetchText(url: string, options: NetworkOptions, headers?: Record<string, string>): Promise<string> {
  return withRetries(url, options, async () => (await request(url, { signal: options.signal, headers })).text());
}

export async function measure(file: RemoteFile, folder: string, options: NetworkOptions): Promise<SizedFile> {
  const init = { method: 'HEAD', headers: AS_STORED, signal: options.signal };
  const { ok, headers } = await withRetries(file.url, options, () => request(file.url, init, [405, 501]));
  const size = ok ? Number(headers.get('content-length')) : 0;
  const release = createHash('sha256').update(`${file.url} ${file.sha256} ${size}`).digest('hex').slice(0, 8);
  const name = (new URL(file.url).pathname.split('/').pop() ?? '').replace(/[^\w.=-]/g, '_');
  return { ...file, size, path: join(folder, release, name) };
}

/** Adds to the part that is here, until the file or the connection ends. */
async function resume(
  { url, path, size }: SizedFile,
  signal: AbortSignal | undefined,
  onBytes: (bytes: number) => void,
): Promise<void> {
  let bytes = sizeOf(partOf(path));
  if (size > 0 && bytes >= size) return;
  const headers = bytes > 0 ? { ...AS_STORED, Range: `bytes=${bytes}-` } : AS_STORED;
  const response = await request(url, { signal, headers }, [RANGE_NOT_SATISFIABLE]);
  if (response.status === RANGE_NOT_SATISFIABLE) return response.body?.cancel();
  // A server that knows no ranges sends the whole file.
  if (response.status !== 206) bytes = 0;
  const file = createWriteStream(partOf(path), { flags: bytes > 0 ? 'a' : 'w' });
  let failure: unknown;
  // A lost connection ends the file in order, so that all that arrived is kept.
  await pipeline(async function* () {
    try {
      for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        if (size > 0 && bytes + chunk.length > size)
          throw new AdelError(`${publicUrl(url)}: the file is larger than the server said.`);
        onBytes((bytes += chunk.length));
        yield chunk;
      }
    } catch (error) {
      failure = error;
    }
  }, file);
  if (failure instanceof Error) throw failure;
  if (bytes < size) throw new PassingError('the download ended early');
}

async function sha256Of(path: string, signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash, { signal });
  return hash.digest('hex');
}

/** Fetches what is missing of a file. It gets its name only when it is whole and passes its checksum. */
export async function download(
  file: SizedFile,
  options: NetworkOptions,
  onBytes: (bytes: number) => void,
): Promise<void> {
  const { url, path, sha256 } = file;
  if (existsSync(path)) renameSync(path, partOf(path));
  const wasResumed = existsSync(partOf(path));
  // Only attempts that bring nothing count, since a long download may lose its connection often.
  for (let isWhole = false, most = sizeOf(partOf(path)); !isWhole; most = sizeOf(partOf(path))) {
    isWhole = await withRetries(url, options, () =>
      resume(file, options.signal, onBytes).then(
        () => true,
        (error: unknown) => {
          if (error instanceof TypeError && sizeOf(partOf(path)) > most) return false;
          throw error;
        },
      ),
    );
  }
  if (sha256 && (await sha256Of(partOf(path), options.signal)) !== sha256.toLowerCase()) {
    rmSync(partOf(path));
    if (wasResumed) return download(file, options, onBytes);
    throw new AdelError(`${publicUrl(url)}: the download fails its checksum, and was deleted. Try again later.`);
  }
  renameSync(partOf(path), path);
}
