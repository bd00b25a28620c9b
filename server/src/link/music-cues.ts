import { type Lexicon, Trait } from '../model/lexicon';
import { TitleCue } from '../text/title-cues';
import { wordsOf } from '../text/tokens';
import { topicsOf } from '../text/words';
import type { BitTable } from './bit-table';
import type { Guess, Weighed } from './guess';
import type { Spot } from './linker';
import { isFromMusicBrainz, isTitleKind, musicKindOf } from './music-entities';

// Nearly every word and given name is some song or band in MusicBrainz, so its entities need a cue in the text.

const MUSIC_TOPICS = topicsOf(
  wordsOf(`album song songwriter singer sing singing sang sung lyrics melody chorus ballad music musician band bassist
    guitar guitarist piano pianist drummer saxophone trumpet violin orchestra quartet composer symphony concert gig encore
    setlist playlist vinyl LP jazz blues reggae funk punk rapper riff vocals`),
);
const ORDINARY = 0.4;
const LIKELY = 0.5;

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

/** Whether a candidate is from MusicBrainz, and nothing in the text points to it. A credited artist nearby is for the caller to see. */
export function lacksCue({ spot, set }: Guess, { entity }: Weighed, around: Surroundings): boolean {
  if (spot.isCertain || !isFromMusicBrainz(entity)) return false;
  if (!isTitleKind(musicKindOf(entity))) {
    if (around.isForMusic || isFullName(spot, around.lexicon)) return false;
    // An artist without a record or a relation does not take a word from whatever else an index knows by it.
    const isOutshone =
      entity.neighbours.length === 0 && set.candidates.some((other) => !isFromMusicBrainz(other.entity));
    return isOutshone || !isAboutMusic(spot, around);
  }
  if (spot.cue === TitleCue.SetOff) return false;
  const mayBeChance = spot.cue === TitleCue.None && spot.words.length < 3 && isOrdinary(spot, around.lexicon);
  return mayBeChance || !isAboutMusic(spot, around);
}
