// Scores both methods on the blind documents and on the check sets, then with each part of the method switched off.
//   npm run bench:accuracy -- DATA REFERENCE_INDEX MUSICBRAINZ_INDEX
import { join } from 'node:path';
import { readMarkedFile } from '../scripts/training/marked-text';
import { openAnnotator, type OpenOptions } from '../server/src/app/factory';
import { readGold, readSameAsFile } from '../server/src/app/gold-files';
import type { GoldDocument } from '../server/src/knowledge/gold';
import { evaluate, type Share } from '../server/src/learning/evaluation';
import { METHOD_PARTS } from '../server/src/link/settings';
import { packagePath } from '../shared/src/package-root';

const blind = (name: string): string => packagePath('bench/blind', name);
const percent = (share: number): string => (100 * share).toFixed(1);

type SameAs = ReturnType<typeof readSameAsFile>;

async function score(name: string, gold: GoldDocument[], sameAs: SameAs, options: OpenOptions): Promise<void> {
  const annotator = await openAnnotator(options);
  const { scores, held, described, candidateRecall, confident } = await evaluate(gold, annotator, { sameAs });
  await annotator.close();
  const f1 = (measure: string): string => `${measure} ${measure in scores ? percent(scores[measure].f1) : '-'}`;
  const share = (label: string, { count, of }: Share): string => `${label} ${percent(count / (of || 1))}`;
  const figures = [
    ...['Recognition', 'Exact spans', 'RT2KB', 'D2KB', 'A2KB', 'Links'].map(f1),
    `precision ${percent(scores.Links.precision)}`,
    ...[
      share('held', held),
      share('described', described),
      share('candidates', candidateRecall),
      share('sure', confident),
    ],
  ];
  const variant = options.without ? `without ${options.without[0]}` : (options.method ?? 'default');
  console.log(`${name} | ${options.index?.join('+')} | ${variant} | ${figures.join(', ')}`);
}

async function main([data, reference, music]: string[]): Promise<void> {
  if (!music) throw new Error('Give the data folder, and the names of the reference and MusicBrainz indexes.');
  const check = (name: string): GoldDocument[] => readGold([join(data, 'linking', name)]);
  const sameAs = [join(data, 'linking/same-entity.nt'), blind('same-entity.nt')].flatMap((path) =>
    readSameAsFile(path),
  );
  const [starter, both] = [['starter'], ['starter', reference]];
  const runs: [name: string, gold: GoldDocument[], profile: string, ...indexes: string[][]][] = [
    ['Blind notes', readMarkedFile(blind('notes.txt')), 'default', starter, [reference], both],
    ['Blind news', readMarkedFile(blind('news.txt')), 'default', starter],
    ['Blind first names', readMarkedFile(blind('first-names.txt')), 'default', starter],
    ['Blind encyclopaedia', readMarkedFile(blind('encyclopedia.txt')), 'oke1', starter, [reference]],
    ['Blind music', readGold([blind('music.jsonl')]), 'oke3', [music]],
    ['Notes', check('editor-notes.jsonl'), 'default', starter, [reference], both],
    ['OKE Task 1', check('oke2017-task1-train.ttl'), 'oke1', starter, [reference]],
    ['OKE Task 2', check('oke2017-task2-train.ttl'), 'oke2', [reference]],
  ];
  for (const [name, gold, profile, ...indexes] of runs)
    for (const index of indexes)
      for (const method of ['default', 'paper'] as const) await score(name, gold, sameAs, { index, profile, method });
  for (const index of [starter, [reference]])
    for (const part of METHOD_PARTS)
      await score('Notes', check('editor-notes.jsonl'), sameAs, { index, without: [part] });
}

void main(process.argv.slice(2));
