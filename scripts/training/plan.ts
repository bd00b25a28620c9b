import { join } from 'node:path';
import { readSameAsFile } from '../../server/src/app/gold-files';
import { openIndexes } from '../../server/src/app/indexes';
import { loadLexicon } from '../../server/src/app/profiles';
import { COARSE_TYPE_NAMES } from '../../server/src/knowledge/types';
import { Random } from '../../server/src/learning/random';
import { FOLDS, type TrainingPlan, untrainedModel } from '../../server/src/learning/training';
import { packagePath } from '../../shared/src/package-root';
import { uriOfTitle } from '../../shared/src/uris';
import { readCore, readFormerTitles } from '../starter/tables';
import { readRecognitionCorpora, readWikipediaCorpora } from './corpora';
import { loneSentences } from './lone-sentences';
import { readMarkedFolder } from './marked-text';
import { withOtherNames, withSlips } from './variations';

const SEED = 1;

/** How the shipped weights are trained. No check set is part of it. */
export async function defaultPlan(data: string, reference: string): Promise<TrainingPlan> {
  const former = [...readFormerTitles()].map(([old, title]): [string, string] => [uriOfTitle(old), uriOfTitle(title)]);
  const sets = [['starter'], [reference], ['starter', reference]];
  const random = new Random(SEED);
  const core = readCore();
  const all = readMarkedFolder(packagePath('server/data/training'));
  // Their share of namesakes is far above life's, which the networks must not take for the rule.
  const traps = all.filter(({ id }) => id?.startsWith('traps'));
  const written = all
    .filter((document) => !traps.includes(document))
    .map((document) => withSlips(document, random))
    // So is these documents' share of clubs and tools that go by another thing's name.
    .map((document) =>
      /^(?:insiders|short-forms)/.test(document.id ?? '') ? { ...document, domain: 'insiders' } : document,
    );
  // A sentence must fall in the same fold as its document.
  const sources = written.slice(0, written.length - (written.length % FOLDS));
  const documents = [...loneSentences([...sources, ...sources], core, random), ...written];
  return {
    profile: {
      model: untrainedModel(COARSE_TYPE_NAMES, SEED),
      extractors: { default: ['ner', 'date'], paper: [] },
      dictionary: [],
      commonNouns: [],
      spansInclude: [],
      minConfidence: 0,
    },
    isAdapting: false,
    documents,
    variations: [1, 2, 3].map((copy) => withOtherNames(documents, core, new Random(SEED + copy))),
    further: [
      ...readRecognitionCorpora(data),
      ...readWikipediaCorpora(data),
      ...traps.map((trap) => ({ ...trap, domain: 'traps' })),
    ],
    indexes: await Promise.all(sets.map((set) => openIndexes(set, process.cwd()))),
    sameAs: [...former, ...readSameAsFile(join(data, 'linking/same-entity.nt'))],
    lexicon: loadLexicon(),
    seed: SEED,
  };
}
