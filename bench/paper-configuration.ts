// Scores the paper's own configuration on OKE Task 1, by five-fold cross-validation over documents.
// Run `npm run build` and `.ci/corenlp --install` first.
//   tsx bench/paper-configuration.ts GOLD --index NAME [--same-as FILE]
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { makeDictionary } from '../server/src/app/dictionary';
import { evaluateFiles } from '../server/src/app/evaluate';
import { type Method, openAnnotator } from '../server/src/app/factory';
import { readGold } from '../server/src/app/gold-files';
import type { ProfileFile } from '../server/src/app/profile-file';
import { train } from '../server/src/app/train';
import type { GoldDocument } from '../server/src/knowledge/gold';
import type { ExtractorName } from '../server/src/pipeline/extractors';
import { startCoreNlp } from '../test/services/corenlp-server';

const FOLDS = 5;
const MEASURES = ['Recognition', 'Exact spans', 'D2KB', 'A2KB'];

interface Configuration {
  readonly name: string;
  readonly method: Method;
  /** What it adds to the profile that was trained for a fold. */
  readonly profile: ProfileFile;
}

function configurations(url: string): Configuration[] {
  const only = (...names: ExtractorName[]): ProfileFile => {
    const list: ExtractorName[] = [...names, 'date', 'number'];
    return { extractors: { default: list, paper: list } };
  };
  const [corenlp, dictionary] = [{ url }, 'gazetteer.tsv'];
  const all = { corenlp, dictionary, ...only('dictionary', 'ner') };
  return [
    { name: 'The three stock models', method: 'paper', profile: { corenlp, ...only() } },
    { name: 'The trained tagger', method: 'paper', profile: only('ner') },
    { name: 'The gazetteer', method: 'paper', profile: { dictionary, ...only('dictionary') } },
    { name: "All three: the paper's configuration", method: 'paper', profile: all },
    { name: 'All three', method: 'default', profile: all },
    { name: 'The stock models and the trained tagger', method: 'default', profile: { corenlp, ...only('ner') } },
    { name: 'The trained tagger', method: 'default', profile: only('ner') },
  ];
}

async function measure(
  goldPath: string,
  index: string[],
  sameAs: string | undefined,
  url: string,
  folder: string,
): Promise<void> {
  const write = (name: string, lines: readonly string[]): string => {
    writeFileSync(join(folder, name), `${lines.join('\n')}\n`);
    return join(folder, name);
  };
  const writeJson = (name: string, values: readonly object[]): string =>
    write(
      name,
      values.map((value) => JSON.stringify(value)),
    );
  const gold = readGold([goldPath]);
  const gazetteer = await makeDictionary(['Person', 'Place', 'Organisation'], { index, profile: 'oke1' });
  write('gazetteer.tsv', gazetteer);
  console.log(
    `${gold.length} documents; ${gazetteer.filter((line) => !line.startsWith('# ')).length} names in the gazetteer\n`,
  );
  for (let fold = 0; fold < FOLDS; fold++) {
    const others = writeJson(
      'training.jsonl',
      gold.filter((_, i) => i % FOLDS !== fold),
    );
    await train([others], { index, profile: 'oke1', sameAs, out: join(folder, `fold${fold}.json`) });
  }

  const row = (name: string, cells: string[]): void =>
    console.log(name.padEnd(42) + cells.map((cell) => cell.padStart(13)).join(''));
  row('F1', ['Method', ...MEASURES]);
  for (const { name, method, profile } of configurations(url)) {
    const answers: GoldDocument[] = [];
    for (let fold = 0; fold < FOLDS; fold++) {
      const path = writeJson('profile.json', [{ ...profile, extends: `fold${fold}.json` }]);
      const annotator = await openAnnotator({ index, method, profile: path });
      for (const document of gold.filter((_, i) => i % FOLDS === fold))
        answers.push({ ...document, mentions: await annotator.annotate(document) });
      await annotator.close();
    }
    const predictions = writeJson('answers.jsonl', answers);
    const { scores } = await evaluateFiles([goldPath], { index, sameAs, predictions });
    row(name, [method, ...MEASURES.map((measure) => (100 * scores[measure].f1).toFixed(1))]);
  }
}

async function main(): Promise<void> {
  const options = { index: { type: 'string', multiple: true }, 'same-as': { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (positionals.length !== 1 || !values.index) throw new Error('Give a gold file and --index.');
  const server = await startCoreNlp();
  const folder = mkdtempSync(join(tmpdir(), 'adel-bench-'));
  Object.assign(process.env, server.env);
  try {
    await measure(positionals[0], values.index, values['same-as'], server.url, folder);
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
}

void main();
