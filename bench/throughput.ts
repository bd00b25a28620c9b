// Times the command line and the library on one core, beside the peers. Run `npm run build` first.
//   tsx bench/throughput.ts DATA [--index NAME]... [--corenlp]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { packagePath } from '../shared/src/package-root';
import { benchCorpora, type Corpus, countWords, writeCorpus } from './corpora';
import { onOneCore } from './one-core';
import { coreNlpRate, spacyRate } from './peers';

const WITH_LIBRARY = `
import { readFileSync } from 'node:fs';
import { openAnnotator } from '${pathToFileURL(packagePath('dist/library.mjs')).href}';
const annotator = await openAnnotator({ index: [process.argv[2]] });
const documents = readFileSync(process.argv[1], 'utf8').split('\\n').map((line) => JSON.parse(line));
while (documents.length > 0) await annotator.annotateAll(documents.splice(0, 50));`;

function report(corpus: Corpus, indexes: readonly string[], withCoreNlp: boolean, folder: string): void {
  const { texts } = corpus;
  const input = writeCorpus(folder, corpus);
  const peer = spacyRate(texts, folder);
  const show = (name: string, rate: number): void =>
    console.log(
      `  ${name}: ${Math.round(rate).toLocaleString('en')} words a second, ${(rate / peer).toFixed(1)} × spaCy`,
    );
  // ADEL's time is that of the whole process, from its start to its last byte.
  const rateOf = (...args: string[]): number => countWords(texts) / onOneCore(process.execPath, args).seconds;
  show('spaCy, recognition only', peer);
  if (withCoreNlp) show('CoreNLP entitylink', coreNlpRate(texts, folder));
  for (const index of indexes) {
    const options = ['--format', 'jsonl', '--index', index, '--out', join(folder, 'out')];
    show(`adel annotate, ${index}`, rateOf(packagePath('dist/cli.mjs'), 'annotate', input, ...options));
    show(`Library, ${index}`, rateOf('--input-type=module', '--eval', WITH_LIBRARY, input, index));
  }
}

async function main(): Promise<void> {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { index: { type: 'string', multiple: true }, corenlp: { type: 'boolean' } },
  });
  if (positionals.length !== 1) throw new Error('Give the data folder.');
  const folder = mkdtempSync(join(tmpdir(), 'adel-bench-'));
  try {
    for (const [i, [name, corpus]] of Object.entries(await benchCorpora(positionals[0])).entries()) {
      const { texts } = corpus;
      console.log(`${name}: ${texts.length} documents, ${countWords(texts).toLocaleString('en')} words`);
      report(corpus, ['starter', ...(values.index ?? [])], values.corenlp === true && i === 0, folder);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

void main();
