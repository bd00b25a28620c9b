// The part of DBpedia's class hierarchy that is known without an ontology: each parent with its children.
const DBPEDIA_CHILDREN: Record<string, string> = {
  '': `Person Place Organisation Work Event Activity Award Currency Deity Device Disease ChemicalSubstance EthnicGroup
    Family FictionalCharacter Food Holiday Language MeanOfTransportation PersonFunction Species TimePeriod TopicalConcept
    UnitOfWork Colour`,
  Person: `Academic Archeologist Architect Aristocrat Artist Astronaut Athlete BusinessPerson Chef Cleric Coach Criminal
    Economist Engineer HorseTrainer Journalist Judge Lawyer Linguist MilitaryPerson Model Monarch MovieDirector Noble OfficeHolder
    Philosopher Pilot Politician Presenter Producer Psychologist Referee Religious Royalty Scientist SportsManager Spy
    TheatreDirector Writer Youtuber`,
  Artist: 'Actor Comedian ComicsCreator Dancer FashionDesigner MusicalArtist Painter Photographer Sculptor',
  Athlete: `AmericanFootballPlayer AustralianRulesFootballPlayer BadmintonPlayer BaseballPlayer BasketballPlayer Boxer
    ChessPlayer Cricketer Cyclist DartsPlayer FigureSkater GolfPlayer Gymnast IceHockeyPlayer Jockey MartialArtist
    MotorcycleRider RacingDriver RugbyPlayer Skier SnookerPlayer SoccerPlayer Swimmer TableTennisPlayer TennisPlayer
    VolleyballPlayer Wrestler Bodybuilder GaelicGamesPlayer HandballPlayer PokerPlayer Rower SquashPlayer Surfer
    WinterSportPlayer`,
  WinterSportPlayer: 'Biathlete SpeedSkater',
  Wrestler: 'SumoWrestler',
  Scientist: 'Medician',
  Cleric: 'Cardinal ChristianBishop Pope Saint',
  Politician: 'Chancellor Congressman Governor Mayor MemberOfParliament President PrimeMinister Senator',
  SportsManager: 'SoccerManager',
  Writer: 'Historian MusicComposer PlayWright Poet ScreenWriter',
  FictionalCharacter: 'ComicsCharacter MythologicalFigure',
  Place: `ArchitecturalStructure CelestialBody Cemetery Garden HistoricPlace Mine NaturalPlace Park PopulatedPlace
    ConcentrationCamp ProtectedArea WineRegion WorldHeritageSite`,
  PopulatedPlace: 'Continent Country Island Region Settlement Street Territory',
  Island: 'Atoll',
  Country: 'HistoricalCountry',
  Region: 'AdministrativeRegion HistoricalRegion',
  Settlement: 'City CityDistrict Town Village',
  NaturalPlace: `Archipelago Beach BodyOfWater Cape Cave Crater Desert Forest Glacier HotSpring Mountain MountainPass
    MountainRange Valley Volcano`,
  BodyOfWater: 'Bay Lake Ocean Sea Stream',
  Stream: 'Canal River',
  ArchitecturalStructure:
    'Building Infrastructure MilitaryStructure Monument Pyramid SportFacility Square Tower Tunnel Zoo',
  Building:
    'Castle HistoricBuilding Hospital Hotel Museum Prison ReligiousBuilding Restaurant ShoppingMall Skyscraper Venue',
  ReligiousBuilding: 'Church Monastery Mosque Shrine Synagogue Temple',
  MilitaryStructure: 'Fort',
  Venue: 'Stadium Theatre',
  SportFacility: 'CricketGround GolfCourse RaceTrack Racecourse SkiArea',
  Tower: 'Lighthouse',
  Infrastructure: 'Airport Dam Port PowerStation RouteOfTransportation Station',
  RouteOfTransportation: 'Bridge RailwayLine Road',
  CelestialBody: 'ArtificialSatellite Asteroid Constellation Galaxy Nebula Planet Satellite Star',
  Organisation: `Broadcaster Company EducationalInstitution GovernmentAgency Group InternationalOrganisation Legislature
    MilitaryUnit PoliticalParty ReligiousOrganisation SportsClub SportsLeague SportsTeam TradeUnion`,
  Broadcaster: 'BroadcastNetwork RadioStation TelevisionStation',
  Company: 'Bank Brewery LawFirm PublicTransitSystem Publisher RecordLabel Winery',
  PublicTransitSystem: 'Airline BusCompany',
  EducationalInstitution: 'College Library School University',
  Group: 'Band ComedyGroup',
  SportsClub: 'RugbyClub SoccerClub',
  SportsLeague: 'BaseballLeague BasketballLeague CricketLeague IceHockeyLeague RugbyLeague SoccerLeague',
  SportsTeam: `AmericanFootballTeam AustralianFootballTeam BaseballTeam BasketballTeam CanadianFootballTeam CricketTeam
    CyclingTeam FormulaOneTeam HockeyTeam`,
  Work: `Artwork Cartoon Database Film MusicalWork RadioProgram Software TelevisionEpisode TelevisionShow Website
    WrittenWork`,
  Artwork: 'Painting Sculpture',
  Cartoon: 'Anime',
  MusicalWork: 'Album ClassicalMusicComposition Musical Opera Single Song',
  Software: 'VideoGame',
  WrittenWork: 'Book Comic Law PeriodicalLiterature Play Poem Treaty',
  Book: 'Novel',
  Comic: 'Manga',
  PeriodicalLiterature: 'AcademicJournal Magazine Newspaper',
  Event: 'Competition NaturalEvent Outbreak SocietalEvent',
  NaturalEvent: 'Earthquake',
  SocietalEvent: `AcademicConference Attack Convention Election FilmFestival HistoricalEvent MilitaryConflict MusicFestival
    SpaceMission SportsEvent`,
  SportsEvent: 'CyclingRace GrandPrix HorseRace Olympics Tournament',
  Tournament: 'GolfTournament SoccerTournament TennisTournament',
  Activity: 'Game Sport',
  Game: 'BoardGame CardGame',
  Device: 'Camera Engine InformationAppliance Instrument MobilePhone Robot Weapon',
  ChemicalSubstance: 'Drug',
  Food: 'Beverage Cheese',
  Language: 'ProgrammingLanguage',
  MeanOfTransportation: 'Aircraft Automobile Locomotive Motorcycle Rocket Ship SpaceStation Spacecraft Train',
  Species: 'Animal Plant',
  Animal: 'Mammal',
  Mammal: 'Horse',
  TimePeriod: 'GeologicalPeriod HistoricalPeriod Year',
  TopicalConcept: 'Genre Standard',
  Genre: 'MusicGenre',
  UnitOfWork: 'LegalCase Project',
};

// Classes of other vocabularies, each under the DBpedia class that gives it a coarse type.
const ALIGNED: Record<string, string> = {
  Person: 'foaf:Person schema:Person',
  Place: 'schema:Place schema:City schema:Country',
  Organisation: 'foaf:Organization schema:Organization schema:Corporation schema:MusicGroup',
  Work: 'foaf:Document schema:CreativeWork schema:Book schema:Movie schema:SoftwareApplication schema:Product',
  MusicalWork: 'mo:SignalGroup mo:MusicalWork',
  Event: 'schema:Event',
};

function parentsIn(table: Record<string, string>, prefix: string): [string, string[]][] {
  return Object.entries(table).flatMap(([parent, children]) =>
    children.split(/\s+/).map((child): [string, string[]] => [prefix + child, parent ? [`dbo:${parent}`] : []]),
  );
}

export const BUILT_IN_PARENTS: ReadonlyMap<string, readonly string[]> = new Map([
  ...parentsIn(DBPEDIA_CHILDREN, 'dbo:'),
  ...parentsIn(ALIGNED, ''),
]);
