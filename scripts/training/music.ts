// Trains server/data/models/music.bin, starting from default.bin. Usage: npm run make:music -- DATA
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openIndexes } from '../../server/src/app/indexes';
import { loadLexicon, loadProfile, resolveProfile } from '../../server/src/app/profiles';
import { buildIndex } from '../../server/src/indexing/builder';
import { recogniseSources } from '../../server/src/indexing/sources/recognise';
import { type GoldDocument, UNSURE } from '../../server/src/knowledge/gold';
import type { Indexes } from '../../server/src/knowledge/indexes';
import { Random } from '../../server/src/learning/random';
import { FOLDS, relabel, type TrainingPlan, trainModel } from '../../server/src/learning/training';
import { encodeModel } from '../../server/src/model/model';
import { packagePath } from '../../shared/src/package-root';
import { readMusicCorpus } from './corpora';
import { readMarkedFolder } from './marked-text';
import { MUSIC_TYPES, MusicCatalogue } from './music-catalogue';
import { Recaster } from './music-variations';

const SEED = 1;
const VARIATIONS = 3;
/** With more everyday documents than this, the tagger starts to miss artists whom the index lacks. */
const EVERYDAY_DOCUMENTS = 130;
/** The default model's label that each of ours starts as. */
const ORIGINS: Record<string, string> = {
  MusicArtist: 'Person',
  Other: 'Place',
  MusicalWork: 'Work',
  SignalGroup: 'Work',
};

/** Some of the default model's documents, to show names that are not music's. Those that may be are left open. */
function everydayDocuments(catalogue: MusicCatalogue, random: Random): GoldDocument[] {
  const documents = random.shuffle(readMarkedFolder(packagePath('server/data/training')));
  return documents.slice(0, EVERYDAY_DOCUMENTS).map((document) => ({
    ...document,
    mentions: document.mentions.map(({ start, end, type }) => {
      const isHeld = type !== 'Place' && catalogue.named(document.text.slice(start, end)).length > 0;
      return { start, end, type: isHeld ? UNSURE : 'Other' };
    }),
  }));
}

/** No check set is part of it. */
async function musicPlan(data: string, indexes: Indexes): Promise<TrainingPlan> {
  const random = new Random(SEED);
  const catalogue = await MusicCatalogue.of(indexes.stores[0]);
  const written = readMarkedFolder(packagePath('server/data/training/music'), (marks) => catalogue.resolve(marks));
  const corpus = readMusicCorpus(data);
  const recaster = new Recaster(catalogue, [...corpus, ...written], random);
  const recast = (documents: readonly GoldDocument[]): GoldDocument[] => documents.map((one) => recaster.recast(one));
  // The linker learns from a copy of each document too, which must fall in the same fold as its original.
  const copied = written.slice(0, written.length - (written.length % FOLDS));
  const { model } = await resolveProfile('default', '.');
  const profile = await loadProfile({ ...(await resolveProfile('oke3', '.')), model });
  return {
    profile: { ...profile, model: relabel(profile.model, Object.values(MUSIC_TYPES), (label) => ORIGINS[label]) },
    isAdapting: true,
    documents: [...recast(copied), ...written],
    variations: Array.from({ length: VARIATIONS }, () => recast([...copied, ...written])),
    further: [...corpus, ...everydayDocuments(catalogue, random)],
    indexes: [indexes],
    lexicon: loadLexicon(),
    seed: SEED,
  };
}

async function main(data: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'adel-music-'));
  try {
    const index = join(folder, 'index');
    await buildIndex(index, await recogniseSources(join(data, 'musicbrainz-sample')));
    const indexes = await openIndexes([index], '.');
    const model = await trainModel(await musicPlan(data, indexes));
    await indexes.close();
    writeFileSync(packagePath('server/data/models/music.bin'), encodeModel(model));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

void main(process.argv[2]);
