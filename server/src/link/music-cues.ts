import { splitTitle } from '../knowledge/entity';
import { CoarseType } from '../knowledge/types';
import { type Lexicon, Trait } from '../model/lexicon';
import { TitleCue } from '../text/title-cues';
import { foldName, wordsOf } from '../text/tokens';
import { topicsOf } from '../text/words';
import type { BitTable } from './bit-table';
import type { Candidate } from './candidates';
import type { Finalist } from './finalist';
import type { Guess, Weighed } from './guess';
import type { Spot } from './linker';
import { isFromMusicBrainz, isInMusicBrainz, isTitleKind, type MusicKind, musicKindOf } from './music-entities';

// Nearly every word and given name is some song or band in MusicBrainz, so its entities need a cue in the text.

const MUSIC_TOPICS = topicsOf(
  wordsOf(`album song songwriter singer sing singing sang sung lyrics melody chorus ballad music musician band bassist
    guitar guitarist piano pianist drummer saxophone trumpet violin orchestra quartet composer symphony concert gig encore
    setlist playlist vinyl LP jazz blues reggae funk punk rapper riff vocals hum hummed humming listened listening`),
);
const ORDINARY = 0.4;
const LIKELY = 0.5;
const SURE = 0.8;
const NOUN = TitleCue.Album | TitleCue.Song;
/** The confidence of a link that only a cue gives. These are set, not learned. */
const CREDITED = 0.75;
const SOLE_BEARER = 0.7;

/** What is around the mentions of a scene. */
export interface Surroundings {
  readonly lexicon: Lexicon;
  /** Whether the profile is one for music, which says what the text is about. */
  readonly isForMusic: boolean;
  readonly blockWords: BitTable;
  readonly windowWords: BitTable;
  readonly window: readonly Guess[];
}

const isOrdinary = ({ words }: Spot, lexicon: Lexicon): boolean =>
  words.every((word) => word.topic === 0 || lexicon.commonness(word) > ORDINARY);

/** A name such as "Loretta Lynn", which is no one else's by chance. */
const isFullName = (spot: Spot, lexicon: Lexicon): boolean =>
  spot.words.filter(({ topic }) => topic !== 0).length > 1 &&
  spot.words.some((word) => (lexicon.trait(lexicon.entry(word), Trait.Spelling) & 1) === 0);

function isAboutMusic({ key }: Spot, { lexicon, isForMusic, blockWords, windowWords, window }: Surroundings): boolean {
  const namesMusician = ({ spot, ranked: [best] }: Guess): boolean => {
    const kind = spot.key !== key && best?.score > LIKELY ? musicKindOf(best.entity) : undefined;
    return kind !== undefined && !isTitleKind(kind) && (!isFromMusicBrainz(best.entity) || isFullName(spot, lexicon));
  };
  return (
    isForMusic ||
    MUSIC_TOPICS.some((topic) => blockWords.get(topic) !== 0) ||
    MUSIC_TOPICS.filter((topic) => windowWords.get(topic) !== 0).length > 1 ||
    window.some(namesMusician)
  );
}

function contradictsNoun({ cues }: Spot, kind: MusicKind | undefined): boolean {
  return (cues & (kind === 'album' ? TitleCue.Song : TitleCue.Album)) !== 0;
}

function isCuedTitle(spot: Spot, around: Surroundings): boolean {
  if (spot.cues & NOUN) return true;
  const isMarked = (spot.cues & (TitleCue.SetOff | TitleCue.MidSentence)) !== 0;
  return (isMarked || spot.words.length > 2 || !isOrdinary(spot, around.lexicon)) && isAboutMusic(spot, around);
}

/** Whether a candidate is in MusicBrainz, and the text does not point to it. `isLinked` tells if an entity nearby is related. */
export function lacksCue({ spot, set }: Guess, { entity }: Weighed, around: Surroundings, isLinked: boolean): boolean {
  if (spot.isCertain || !isInMusicBrainz(entity)) return false;
  const kind = musicKindOf(entity);
  if (isTitleKind(kind) && contradictsNoun(spot, kind)) return true;
  const isPlace = ({ entity: { type } }: Candidate): boolean => type === CoarseType.Place;
  if (spot.type === 'Place' && spot.typeScores[spot.label] > SURE && set.candidates.some(isPlace)) return true;
  // What DBpedia has too needs no more evidence than before, unless MusicBrainz has made a name of ordinary words.
  if (!isFromMusicBrainz(entity) && !(isTitleKind(kind) && isOrdinary(spot, around.lexicon))) return false;
  if (isTitleKind(kind)) return !isCuedTitle(spot, around) && !isLinked;
  if (around.isForMusic || isFullName(spot, around.lexicon)) return false;
  // An artist without a record or a relation does not take a word from whatever else an index knows by it.
  const isOutshone = entity.neighbours.length === 0 && set.candidates.some((other) => !isFromMusicBrainz(other.entity));
  return (isOutshone || !isAboutMusic(spot, around)) && !isLinked;
}

/** The finalists that are titles in MusicBrainz, and are written as the mention is. "Help!" is not "Help". */
function titlesSoWritten({ text, cues }: Spot, finalists: readonly Finalist[]): Finalist[] {
  const titleOf = ({ entity }: Finalist): string =>
    isFromMusicBrainz(entity) ? entity.label : splitTitle(entity.label).name;
  const titles = finalists.filter(
    (one) =>
      isInMusicBrainz(one.entity) && isTitleKind(musicKindOf(one.entity)) && foldName(titleOf(one)) === foldName(text),
  );
  const exclaimed = titles.filter((one) => /[!?]$/.test(titleOf(one)));
  return cues & TitleCue.Exclaimed && exclaimed.length > 0
    ? exclaimed
    : titles.filter((one) => !exclaimed.includes(one));
}

/**
 * The title that the cues settle on where the pruner would not link, as it seldom does for ordinary words: the one whose
 * artist is named nearby, or, if it is set off or introduced and nobody else is named, the only one so written.
 */
export function cuedTitle(
  spot: Spot,
  finalists: readonly Finalist[],
  isDropped: boolean,
  around: Surroundings,
): { title: Finalist; confidence: number } | undefined {
  if ((spot.cues & ~TitleCue.Exclaimed) === 0 || !finalists.some(({ entity }) => isInMusicBrainz(entity)))
    return undefined;
  // A tagger for music can tell the song from the album that is named after it.
  const mayDiffer = isDropped || !around.isForMusic;
  const titles = titlesSoWritten(spot, finalists).filter(
    ({ weighed }) => mayDiffer || weighed.candidate.portrait.label === spot.label,
  );
  const credited = titles.find(({ coherence }) => coherence.linked > 0);
  if (credited) return { title: credited, confidence: CREDITED };
  const isSole =
    titles.length === 1 &&
    spot.cues & (TitleCue.SetOff | NOUN) &&
    !around.window.some((other) => other.spot !== spot && other.spot.probability > LIKELY);
  return isSole ? { title: titles[0], confidence: SOLE_BEARER } : undefined;
}
