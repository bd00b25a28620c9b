// Builds the starter index into dist/starter, unless the one there was built from the same tables by the same code.
// It runs as a bundle, because tsx makes every call between modules slower and this build makes millions.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildIndex } from '../../server/src/indexing/builder';
import { packagePath } from '../../shared/src/package-root';
import { starterSource } from './source';
import { readCore, readFormerTitles, readTail } from './tables';

const INPUTS = [
  'server/data/starter',
  'scripts/starter',
  'shared/src',
  ...['text', 'knowledge', 'stores', 'indexing'].map((name) => `server/src/${name}`),
];

function fingerprint(): string {
  const hash = createHash('sha256');
  for (const folder of INPUTS.map((input) => packagePath(input))) {
    const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .sort()
      .map((name) => join(folder, name));
    for (const path of paths) if (statSync(path).isFile()) hash.update(readFileSync(path));
  }
  return hash.digest('hex');
}

async function main(): Promise<void> {
  const folder = packagePath('dist/starter');
  const stamp = join(folder, 'built-from');
  const wanted = fingerprint();
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  await buildIndex(folder, [starterSource(readCore(), readTail(), readFormerTitles())]);
  writeFileSync(stamp, wanted);
}

void main();
