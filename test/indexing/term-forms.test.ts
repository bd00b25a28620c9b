import { join } from 'node:path';
import { describe, it } from 'vitest';
import { folderWith } from '../support/files';
import { expectMarked } from '../support/marked';
import { useAnnotator } from '../support/small-index';

const TERMS = {
  owl: 'night owl',
  policy: 'retention policy',
  box: 'sandbox',
  proof: 'proof of concept',
  keys: 'foreign keys',
  sla: 'service level agreement (SLA)',
  goods: 'goods',
  it: 'IT',
  paris: 'Paris',
  slack: 'Slack',
  review: 'Design review',
  team: 'red team',
  lake: 'Data Lake',
  cost: 'approx. cost',
  step: 'Build + Deploy',
  office: 'St Kilda office',
  code: 'Project “Atlas”',
  phase: 'phase 10',
  gas: 'ガス',
  force: '--force',
  home: '$HOME',
  grade: 'A-',
  vm: 'VM',
  leaf: 'leaf',
  index: 'index',
  new: 'new',
  go: 'Go',
  node: 'node',
  may: 'May',
};
const rows = (row: (id: string, term: string) => string) => Object.entries(TERMS).map(([id, term]) => row(id, term));
const folder = folderWith({
  'terms.csv': ['Term,Link', ...rows((id, term) => `${term},urn:${id}`)].join('\n'),
  'terms.ttl': [
    '@prefix skos: <http://www.w3.org/2004/02/skos/core#> .',
    ...rows((id, term) => `<urn:${id}> a skos:Concept ; skos:prefLabel "${term}"@en .`),
  ].join('\n'),
});

describe.each(['terms.csv', 'terms.ttl'])('the terms of %s, beside the starter,', (file) => {
  const opened = useAnnotator({ index: ['starter', join(folder, file)] });

  it.each([
    ['are found in lower case', 'Ask the ⟦night owl→urn:owl⟧ about the ⟦design review→urn:review⟧.'],
    ['are found with capitals', '# The ⟦Night Owl→urn:owl⟧\n\n⟦Retention policy→urn:policy⟧ comes first.'],
    [
      'are found in the plural',
      'Two ⟦night owls→urn:owl⟧ left ⟦sandboxes→urn:box⟧, ⟦retention policies→urn:policy⟧ and ⟦proofs of concept→urn:proof⟧.',
    ],
    ['are found in the singular', 'Add a ⟦foreign key→urn:keys⟧.'],
    ['are found by either part', 'Our ⟦SLAs→urn:sla⟧ are one ⟦service level agreement→urn:sla⟧.'],
    ['are not taken for ordinary words', 'It is good that it has some slack, said ⟦IT→urn:it⟧.'],
    ['win over a famous namesake', 'We flew from ⟦Lisbon⟧ to ⟦Paris→urn:paris⟧, the capital of ⟦France⟧.'],
    ['are found across a hyphen', 'Run a ⟦red-team→urn:team⟧ test in the ⟦St. Kilda office→urn:office⟧.'],
    ['are not found across a break', 'The light was red. Team leads saw red, team by team (the data) lake or not.'],
    [
      'are found with their own punctuation',
      'The ⟦approx. cost→urn:cost⟧ of ⟦Build + Deploy→urn:step⟧ in ⟦Project “Atlas”→urn:code⟧.',
    ],
    [
      'are told from other numbers and letters',
      'In ⟦phase 10→urn:phase⟧, not phase 1.0, write ⟦ガス→urn:gas⟧, not カス.',
    ],
    ['keep their symbols', 'Use ⟦--force→urn:force⟧ in ⟦$HOME→urn:home⟧ for an ⟦A-→urn:grade⟧. A cat can force it.'],
    [
      'have every plural',
      'Two ⟦VMs→urn:vm⟧ hold ⟦leaves→urn:leaf⟧, ⟦indexes→urn:index⟧ and ⟦indices→urn:index⟧, says the news.',
    ],
    ['are not the first word of any sentence', 'Go to the shop, and write it in ⟦Go→urn:go⟧.'],
    ['are not found inside identifiers', 'A ⟦node→urn:node⟧ runs node-fetch from src/node.'],
    ['do not split a date', 'It was on 5 May 2024.'],
    ['do not split a longer name', 'We met ⟦Paris Hilton⟧.'],
  ])('%s', (_, marked) => expectMarked(opened.annotator, marked));
});
