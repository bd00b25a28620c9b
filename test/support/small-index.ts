import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { starterSource } from '../../scripts/starter/source';
import { type Annotator, openAnnotator, type OpenOptions } from '../../server/src/app/factory';
import { buildIndex } from '../../server/src/indexing/builder';
import { folderWith } from './files';

const CITIES =
  `Helsinki,Houston,Lisbon,Oslo,Buenos Aires,Vienna,Berlin,Paris,Rome,Milan,Madrid,Porto,Seville,Cairo,Lima,Quito,
Dublin,São Paulo,Zürich,Toronto,York,Nairobi,Prague,Tokyo,Kyoto`.split(/,\s*/);

// Title, class, description, other names, fame, related.
const ROWS = [
  ...CITIES.map((city) => `${city}|City|A large city||7|`),
  'New York City|City|City in the United States|New York|9|',
  'Paris, Texas|City|City in Lamar County, Texas||3|Texas',
  'Texas|AdministrativeRegion|State of the United States||8|',
  'France|Country|Country in western Europe||9|Paris',
  'Kenya|Country|Country in East Africa||7|Nairobi',
  'Guinea|Country|Country in West Africa||5|',
  'Guinea-Bissau|Country|Country in West Africa||5|',
  'Jordan|Country|Country in the Middle East||7|',
  'Michael Jordan|BasketballPlayer|American basketball player||7|',
  'Georgia (country)|Country|Country in the Caucasus||6|',
  'Georgia (U.S. state)|AdministrativeRegion|State of the United States||6|',
  'Jean Sibelius|MusicalArtist|Finnish composer|Sibelius|6|Helsinki',
  'Leonhard Euler|Scientist|Swiss mathematician|Euler|7|',
  "Peter O'Toole|Actor|British actor||6|",
  "Sinéad O'Connor|MusicalArtist|Irish singer||6|Dublin",
  'Donald Trump|Politician|American businessman and politician||9|',
  'Trumpet|Instrument|Brass instrument|Trumpets|9|',
  'Mercury (planet)|Planet|Planet closest to the Sun, without moons||7|',
  'Mercury (element)|ChemicalSubstance|Liquid metal||6|',
  'Freddie Mercury|MusicalArtist|British rock singer||7|',
  'Simon & Garfunkel|Band|American folk rock duo||6|',
  'AC/DC|Band|Australian rock band||7|',
  'R.E.M.|Band|American rock band||6|',
  'Panic! at the Disco|Band|American pop rock band||6|',
  "McDonald's|Company|American fast food chain||8|",
  'Shopify|Company|Canadian e-commerce company||6|Toronto',
  'Siemens|Company|German engineering company||7|Berlin',
  'Apple Inc.|Company|American maker of computers and phones||9|',
  'Apache Airflow|Software|Workflow scheduler for data pipelines||6|',
  'World Health Organization|InternationalOrganisation|Health agency of the United Nations||7|',
  'Malaria|Disease|Infection spread by mosquitoes||6|',
];

/** Builds the small index, and returns its folder. */
export async function buildSmallIndex() {
  const core = ROWS.map((row, line) => {
    const [title, kind, description, names, fame, related] = row.split('|');
    const list = (text: string) => (text ? text.split(';') : []);
    return {
      file: '',
      line,
      title,
      class: kind,
      description,
      names: list(names),
      fame: Number(fame),
      related: list(related),
    };
  });
  const folder = join(folderWith(), 'index');
  await buildIndex(folder, [starterSource(core, [], new Map([['Lisboa', 'Lisbon']]))]);
  return folder;
}

/** An annotator for the tests of one file or group: on the small index, unless `options` names another. */
export function useAnnotator(options: OpenOptions = {}) {
  const holder = {} as { annotator: Annotator; index: readonly string[] };
  beforeAll(async () => {
    holder.index = options.index ?? [await buildSmallIndex()];
    holder.annotator = await openAnnotator({ ...options, index: holder.index });
  });
  afterAll(() => holder.annotator.close());
  return holder;
}
