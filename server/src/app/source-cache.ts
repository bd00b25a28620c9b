import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { version } from '../../../package.json';
import { AdelError } from '../../../shared/src/errors';
import { mappingBeside } from '../indexing/sources/mapping';
import { adelHome } from '../stores/catalogue';
import { kindOf } from '../stores/kinds';
import { LockedError } from '../stores/lock';
import { readManifest } from '../stores/manifest';
import { SkipReport } from './skip-report';
import { readBytes } from './text-files';

const LARGEST_SOURCE = 50_000_000;
const LONGEST_WAIT = 300_000;
const RECORD = 'source.json';

/** What a cached index was made from, and what its build reported. */
interface SourceRecord {
  readonly path: string;
  readonly stamp: string;
  readonly builtAt: string;
  readonly messages: readonly string[];
}

function digest(...parts: (string | Buffer)[]): string {
  return parts
    .reduce((hash, part) => hash.update(part), createHash('sha256'))
    .digest('hex')
    .slice(0, 20);
}

function stampOf(path: string): string {
  const mapping = mappingBeside(path);
  return digest(version, readBytes(path), existsSync(mapping) ? readBytes(mapping) : '');
}

function readRecord(folder: string): SourceRecord {
  return JSON.parse(readFileSync(join(folder, RECORD), 'utf8')) as SourceRecord;
}

/** The messages of a cached index that is current and whole. Any other can simply be built again. */
async function cachedMessages(folder: string, stamp: string): Promise<readonly string[] | undefined> {
  try {
    const record = readRecord(folder);
    const { builtAt, store, info } = readManifest(folder);
    const kind = kindOf(store);
    if (record.stamp !== stamp || record.builtAt !== builtAt || !kind.verify) return undefined;
    await kind.verify(store, folder, info);
    return record.messages.map(String);
  } catch {
    return undefined;
  }
}

/** Drops the indexes of files that are gone. */
function prune(cache: string): void {
  for (const folder of readdirSync(cache).map((name) => join(cache, name))) {
    try {
      if (!existsSync(readRecord(folder).path)) rmSync(folder, { recursive: true });
    } catch {
      // It is being built, or is in use.
    }
  }
}

async function build(folder: string, path: string, stamp: string): Promise<readonly string[]> {
  const [{ buildIndex }, { findSources }] = await Promise.all([import('../indexing/builder'), import('./sources')]);
  const messages: string[] = [];
  const report = new SkipReport((message) => messages.push(message));
  const { builtAt } = await buildIndex(folder, await findSources([path], report), report).catch((error: unknown) => {
    // The first message is often the cause, such as names that are all in another language.
    if (error instanceof AdelError && report.skipped === 0 && messages.length > 0) error.message += ` ${messages[0]}`;
    throw error;
  });
  report.finish();
  writeFileSync(join(folder, RECORD), JSON.stringify({ path, stamp, builtAt, messages } satisfies SourceRecord));
  prune(dirname(folder));
  return messages;
}

/**
 * The index of a small source file. It is built on first use, and again when the file changes or the index is damaged.
 * Its skipped lines are reported at every use, since the first may have been in another program.
 */
export async function indexOfSource(path: string, onNotice: (message: string) => void): Promise<string> {
  if (statSync(path).size > LARGEST_SOURCE)
    throw new AdelError(`${path} is over 50 MB, too large to index on the fly. Run "adel index build NAME ${path}".`);
  const folder = join(adelHome(), 'cache', digest(path));
  const stamp = stampOf(path);
  for (const deadline = Date.now() + LONGEST_WAIT; ; await sleep(100)) {
    try {
      for (const message of (await cachedMessages(folder, stamp)) ?? (await build(folder, path, stamp)))
        onNotice(message);
      return folder;
    } catch (error) {
      // Another process is building the same index.
      if (!(error instanceof LockedError) || Date.now() > deadline) throw error;
    }
  }
}
