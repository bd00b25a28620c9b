// The peers, each on one core. They are installed on first use, and are no part of ADEL.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { packagePath } from '../shared/src/package-root';
import { toolPath } from '../test/services/java-server';
import { fromCondaForge } from './conda';
import { countWords } from './corpora';
import { onOneCore } from './one-core';

/** The peers run at a steady rate, so a sample of this many words stands for the corpus. */
const SAMPLE = 80_000;

const SPACY = `
import json, sys, time, spacy
texts = json.load(open(sys.argv[1]))
nlp = spacy.load("en_core_web_sm", enable=["ner"])
list(nlp.pipe(texts[:5]))
start = time.perf_counter()
for doc in nlp.pipe(texts, batch_size=32): doc.ents
print(time.perf_counter() - start)`;

/** A peer slows down on a whole book, so it gets only the start of one. In characters. */
const LONGEST_SAMPLED = 50_000;

function sampleOf(whole: readonly string[]): string[] {
  const texts = whole.map((text) => text.slice(0, LONGEST_SAMPLED));
  const step = Math.ceil(countWords(texts) / SAMPLE);
  return texts.filter((_, i) => i % step === 0);
}

/** Words a second of spaCy's recogniser, without its start. */
export function spacyRate(texts: readonly string[], folder: string): number {
  const home = fromCondaForge('spacy', 'python=3.11', 'spacy', 'spacy-model-en_core_web_sm', 'click');
  const sample = sampleOf(texts);
  writeFileSync(join(folder, 'sample.json'), JSON.stringify(sample));
  const { stdout } = onOneCore(join(home, 'bin/python'), ['-c', SPACY, join(folder, 'sample.json')]);
  return countWords(sample) / Number(stdout);
}

/** Words a second of CoreNLP's `ner` and `entitylink`, by its own clock and without its start. It needs 14 GB. */
export function coreNlpRate(texts: readonly string[], folder: string): number {
  const models = toolPath('corenlp-kbp');
  const artifact = '-Dartifact=edu.stanford.nlp:stanford-corenlp:4.5.10:jar:models-english-kbp';
  execFileSync(packagePath('.ci/corenlp'), ['--install']);
  if (!existsSync(models)) execFileSync('mvn', ['-qB', 'dependency:copy', artifact, `-DoutputDirectory=${models}`]);
  const sample = sampleOf(texts);
  const input = join(folder, 'sample.txt');
  writeFileSync(input, sample.join('\n\n'));
  const { stderr } = onOneCore('java', [
    ...['-Xmx14g', '-cp', [toolPath('corenlp/jars/*'), join(models, '*')].join(delimiter)],
    ...['edu.stanford.nlp.pipeline.StanfordCoreNLP', '-annotators', 'tokenize,pos,lemma,ner,entitylink'],
    ...['-ner.applyFineGrained', 'false', '-file', input, '-outputFormat', 'conll', '-outputDirectory', folder],
  ]);
  return countWords(sample) / Number(/TOTAL: ([\d.]+) sec/.exec(stderr)?.[1]);
}
