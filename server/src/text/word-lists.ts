// Closed classes of English words, in folded form.

function list(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const FUNCTION_WORDS = list(`
  a about above after again against all also although am among an and another any are around as at be because been
  before being below between both but by can cannot could did do does doing dont down during each either even ever
  every few for from had has have having he her here hers herself him himself his how however i if in into is it its
  itself just many may me might more most much must my neither no nor not now of off on once one only onto or other our
  ours out over own per same shall she should since so some still such than that the their theirs them themselves then
  there these they this those though through to too toward towards under until up upon us very via was we were what
  when where whether which while who whom whose why will with within without would yet you your yours`);

/** Lower-case words that stand inside names. */
const NAME_PARTICLES = list(`
  of the and for in on at to a an with from by upon de del della di da das do dos du des la le les el al van von der den
  ten ter zu bin bint ibn y e et en sur am im v vs is my me n o`);

export const HONORIFICS = list(`
  mr mrs ms miss mx dr doctor prof professor sir dame lord lady rev reverend fr father sister brother aunt auntie uncle
  grandma grandpa granny nana cousin president vice senator sen rep representative congressman congresswoman governor
  gov mayor councillor cllr minister prime chancellor secretary premier ambassador judge justice king queen prince
  princess emperor empress pope bishop archbishop cardinal rabbi imam sheikh general gen colonel col major captain capt
  lieutenant lt sergeant sgt admiral commander officer inspector detective constable agent coach chief chairman
  chairwoman chair director ceo cto cfo nurse chef`);

export const COMPANY_SUFFIXES = list(`
  inc incorporated corp corporation co company ltd limited llc llp plc gmbh ag sa nv bv ab oy oyj asa spa se kk pty
  group holdings fc afc cf`);

export const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

const WEEKDAYS = list(
  'monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun',
);

/** Adjectives of nationality, region and faith. They are capitalised, but are names only when they mean a language. */
const NATIONALITIES = list(`
  afghan african albanian algerian american andean angolan anglican arab arabian arabic argentine argentinian armenian
  asian australian austrian azerbaijani balkan baltic bangladeshi barbadian basque bavarian belarusian belgian bengali
  bolivian bosnian brazilian breton british buddhist bulgarian burmese byzantine californian cambodian cameroonian
  canadian cantonese catalan catholic celtic chilean chinese christian colombian communist congolese cornish croatian
  cuban cypriot czech danish democrat democratic dominican dutch ecuadorian edwardian egyptian elizabethan emirati
  english eritrean estonian ethiopian european fijian filipino finnish flemish french gaelic georgian german germanic
  ghanaian gothic greek guatemalan gujarati haitian hawaiian hebrew hindi hindu hispanic honduran hungarian iberian
  icelandic indian indonesian iranian iraqi irish islamic israeli italian ivorian jamaican japanese javanese jew jewish
  jordanian kazakh kenyan korean kurdish kuwaiti latin latino latvian lebanese liberian libyan lithuanian lutheran
  macedonian malagasy malay malaysian malian maltese maori methodist mexican moldovan mongol mongolian moorish moroccan
  muslim namibian nazi neapolitan nepalese nepali nicaraguan nigerian nordic norse norwegian omani ottoman pakistani
  palestinian panamanian paraguayan parisian persian peruvian philippine polish polynesian portuguese protestant
  prussian punjabi qatari republican roman romanian russian rwandan salvadoran samoan saudi scandinavian scottish
  senegalese serbian shia siberian sicilian sikh singaporean slavic slovak slovene slovenian somali soviet spanish
  sudanese sunni swahili swedish swiss syrian taiwanese tamil tanzanian texan thai tibetan tunisian turkish tuscan
  ugandan ukrainian urdu uruguayan uzbek venetian venezuelan victorian viennese vietnamese welsh yemeni yugoslav
  zambian zimbabwean`);

/** Given names that are also places, firms or works. One that is nearly always the other thing, as "Kenya" is, is left out. */
export const NAMESAKE_GIVEN_NAMES = list(`
  ada adelaide alexa amber aria ariel aspen athena augusta aurora austin avalon bailey brittany brooklyn camden
  carolina catalina celeste chad charlotte chelsea cheyenne clyde cooper dakota dallas darwin dayton devon eden
  elektra emma eugene florence georgia guadalupe hamilton harley heidi hudson indigo iris ivy jackson jade jasmine
  jasper jordan julia juno kent kerry kia kingston lincoln logan lola lorraine lourdes luna madison marina matilda
  maya mercedes montana morgan odessa olympia orion orlando paris pearl phoenix preston regina rocky ruby sage salem
  santiago savannah shannon sienna siena sierra siri sofia sydney tiffany trenton trinity troy tyson valencia verona
  victoria virginia wendy zara zelda zion`);

export const UNITS =
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
export const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

/** The lists that a word can be in, as bits. */
export enum List {
  Nationality = 1,
  Calendar = 2,
  Honorific = 4,
  CompanySuffix = 8,
  NameParticle = 16,
  NamesakeGivenName = 32,
  FunctionWord = 64,
  Number = 128,
}

const LISTS = new Map<string, number>();
for (const [bit, words] of [
  [List.Nationality, [...NATIONALITIES].flatMap((word) => [word, `${word}s`])],
  [List.Calendar, [...MONTHS, ...WEEKDAYS]],
  [List.Honorific, HONORIFICS],
  [List.CompanySuffix, COMPANY_SUFFIXES],
  [List.NameParticle, NAME_PARTICLES],
  [List.NamesakeGivenName, NAMESAKE_GIVEN_NAMES],
  [List.FunctionWord, FUNCTION_WORDS],
  [List.Number, [...UNITS, ...TENS]],
] as const) {
  for (const word of words) LISTS.set(word, listsOf(word) | bit);
}

export function listsOf(folded: string): number {
  return LISTS.get(folded) ?? 0;
}

export function isNationality(folded: string): boolean {
  return (listsOf(folded) & List.Nationality) !== 0;
}
