import { splitTitle } from '../knowledge/entity';

// The last word of a Wikipedia title's qualifier, by the class that it implies.
const WORDS: Record<string, string> = {
  Person: `activist admiral architect astronomer bishop businessman businesswoman chef chemist composer diplomat director
    economist engineer entrepreneur general historian journalist judge lawyer mathematician officer philosopher
    photographer physician physicist presenter priest producer professor scientist soldier academic broadcaster coach`,
  Politician: 'politician governor senator mayor congressman mp',
  Athlete: `athlete baseball basketball boxer cricketer cyclist driver fighter football golfer hockey league pitcher player
    rower runner skier swimmer tennis union wrestler`,
  SoccerPlayer: 'footballer soccer',
  Actor: 'actor actress comedian',
  Artist: 'artist painter sculptor cartoonist',
  MusicalArtist: 'musician singer rapper guitarist drummer pianist songwriter dj bassist',
  Writer: 'writer author novelist poet playwright',
  FictionalCharacter: 'character comics mythology',
  Band: 'band duo group',
  Company: 'company retailer brand manufacturer publisher bank airline label store',
  Organisation: 'organization organisation charity club party',
  Place: `city town village county district province region state municipality department island river lake mountain
    crater moon planet constellation station borough`,
  Album: 'album ep soundtrack mixtape',
  Song: 'song single',
  Film: 'film',
  TelevisionShow: 'series show miniseries sitcom',
  Book: 'novel book novella story',
  Work: 'play musical opera poem painting manga franchise website',
  PeriodicalLiterature: 'magazine newspaper journal',
  VideoGame: 'game',
  Software: 'software framework browser editor system engine library',
  MeanOfTransportation: 'ship rocket automobile spacecraft',
};

const CLASSES = new Map(
  Object.entries(WORDS).flatMap(([name, words]) =>
    words.split(/\s+/).map((word): [string, string] => [word, `dbo:${name}`]),
  ),
);

/** The class that an English Wikipedia title gives away, for an entity that has none. */
export function classFromTitle(title: string): string | undefined {
  const { qualifier } = splitTitle(title);
  if (qualifier === '') return undefined;
  if (!title.endsWith(')')) {
    if (
      /^(?:Jr|Sr|\d+(?:st|nd|rd|th))\b|^(?:Duke|Duchess|Earl|Count|Countess|Baron|Baroness|Prince|Princess|King|Queen|Lord) /.test(
        qualifier,
      )
    )
      return 'dbo:Person';
    if (/^(?:Inc|LLC|Ltd)\b/.test(qualifier)) return 'dbo:Company';
    if (/^University |(?:College|School|University),/.test(title)) return 'dbo:EducationalInstitution';
    return /^\p{Lu}[\p{L} ,.'-]+$/u.test(qualifier) && !/ (?:and|the) /.test(qualifier) ? 'dbo:Place' : undefined;
  }
  if (qualifier === 'programming language') return 'dbo:ProgrammingLanguage';
  const kind = qualifier.replace(/,.*/, '');
  return (
    CLASSES.get(kind.slice(kind.lastIndexOf(' ') + 1).toLowerCase()) ??
    (/\bborn \d/.test(qualifier) ? 'dbo:Person' : undefined)
  );
}

export const TITLE_CLASSES = [...new Set(CLASSES.values()), 'dbo:EducationalInstitution', 'dbo:ProgrammingLanguage'];
