import { loadLexicon, loadProfile, resolveProfile } from '../../server/src/app/profiles';
import type { GoldDocument } from '../../server/src/knowledge/gold';
import type { Indexes } from '../../server/src/knowledge/indexes';
import { Random } from '../../server/src/learning/random';
import { relabel, type TrainingPlan } from '../../server/src/learning/training';
import { packagePath } from '../../shared/src/package-root';
import { readMusicCorpus } from './corpora';
import { readMarkedFolder } from './marked-text';
import { MUSIC_TYPES, MusicCatalogue } from './music-catalogue';
import { Recaster } from './music-variations';

const E=(k:string,d:number)=>Number(process.env[k]??d);
const SEED = E('SEED',1);
const ORIGINS: Record<string, string> = { MusicArtist: 'Person', Other:'Place', SignalGroup: 'Work', MusicalWork: 'Work' };

export async function musicPlan(data: string, indexes: Indexes, keep=(i:number)=>true): Promise<TrainingPlan> {
  const catalogue = await MusicCatalogue.of(indexes.stores[0]);
  const written = readMarkedFolder(packagePath('server/data/training/music'), (marks) => catalogue.resolve(marks)).filter((_,i)=>keep(i));
  written.length-=written.length%3;
  const corpus = readMusicCorpus(data);
  const recaster = new Recaster(catalogue, [...corpus, ...written], new Random(SEED));
  const recast = (): GoldDocument[] => written.map((document) => recaster.recast(document));
  const copies=(n:number)=>Array.from({length:n},recast).flat();
  const documents=[...written,...copies(E('C',1))];
  const everyday = readMarkedFolder(packagePath('server/data/training')).map((document) => ({
    ...document, domain: process.env.DOM,
    mentions: document.mentions.map(({ start, end, type }) => ({ start, end, type: type !== 'Place' && (['MusicArtist','SignalGroup'] as const).some(t=>catalogue.all(t,document.text.slice(start,end)).length>0) ? '?' : 'Other' })),
  }));
  const general = await loadProfile(await resolveProfile('default', '.'));
  const {types,extractors}=await resolveProfile('oke3','.');
  return {
    profile: { ...general, types, extractors:{...general.extractors,default:extractors!.default!}, model: relabel(general.model, Object.values(MUSIC_TYPES), (label) => ORIGINS[label]) },
    isAdapting: E('AD',0)>0,
    documents,
    variations: Array.from({length:E('V',3)},()=>copies(E('C',1)+1)),
    further: [...corpus, ...everyday.filter((_,i)=>i%E('G',1)==0)],
    indexes: [indexes],
    lexicon: loadLexicon(),
    seed: SEED,
  };
}
