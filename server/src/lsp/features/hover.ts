import type { EntityMention, ValueMention } from '../../../../shared/src/annotation';
import { escapeMarkdown, markdownDestination } from '../../formats/addresses';
import { isEntity, nameAt, oneLine, type Page, pageOf, pagesOf, stateOf } from '../mentions';
import type { Snapshot } from '../open-document';
import { rangeOf } from '../positions';
import type { Feature } from '../server';

/** What to search MusicBrainz for, by class. */
const MUSIC = new Map([
  ['dbo:MusicalArtist', 'artist'],
  ['dbo:Band', 'artist'],
  ['dbo:Album', 'release_group'],
  ['dbo:Single', 'release_group'],
  ['dbo:Song', 'work'],
  ['dbo:MusicalWork', 'work'],
  ['mo:MusicArtist', 'artist'],
  ['mo:SignalGroup', 'release_group'],
  ['mo:MusicalWork', 'work'],
]);

const escaped = (text: string, limit?: number): string => escapeMarkdown(oneLine(text, limit));

const link = (label: string, page: Page | undefined): string =>
  page ? `[${escaped(label)}](${markdownDestination(page.address)})` : escaped(label);

const percent = (share: number): string => `${Math.round(share * 100)}%`;

function musicSearch({ types }: EntityMention, name: string): Page[] {
  const kind = types.map((type) => MUSIC.get(type)).find(Boolean);
  const query = new URLSearchParams({ query: name.replace(/ \(.*\)$/, ''), type: kind ?? '' }).toString();
  return kind ? [{ site: 'Search MusicBrainz', address: `https://musicbrainz.org/search?${query}` }] : [];
}

/** "Place (city)", from the type and the most specific class. */
function typeLine({ type, label, types: [specific = ''] }: EntityMention): string {
  const name = specific.replace(/^.*[:/#]/, '');
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
  const isSaid = name === '' || name === type || (type !== 'Other' && label?.endsWith(`(${words})`));
  return escaped(isSaid ? type : type === 'Other' ? words : `${type} (${words})`);
}

function entityCard(mention: EntityMention, { analysis, setup }: Snapshot): string {
  const { uri, confidence = 0, description = '', label = nameAt(analysis, mention) } = mention;
  const pages = pagesOf(mention, setup);
  if (!pages.some(({ site }) => site === 'MusicBrainz')) pages.push(...musicSearch(mention, label));
  const verdict = {
    linked: `${percent(confidence)} confidence.`,
    doubtful: `Doubtful: ${percent(confidence)} confidence.`,
    nil: 'Not linked.',
  }[stateOf(mention)];
  const others = analysis
    .candidates(mention, 4)
    .filter((other) => other.uri !== uri)
    .slice(0, 3)
    .map(
      (other) => link(other.label, pageOf(other.uri, setup)) + (other.score >= 0.01 ? ` ${percent(other.score)}` : ''),
    );
  return [
    `**${escaped(label)}** · ${typeLine(mention)}`,
    escaped(description, 400),
    pages.map((page) => link(page.site, page)).join(' · '),
    '---',
    [`_${verdict}_`, ...analysis.reasons(mention).map((reason) => escaped(reason, 200))].join(' '),
    others.length > 0 ? `${uri === null ? 'Candidates' : 'Other candidates'}: ${others.join(' · ')}` : '',
  ]
    .filter(Boolean)
    .join('\n\n');
}

function valueCard({ kind, value }: ValueMention): string {
  return `**${kind === 'date' ? 'Date' : 'Number'}** · \`${value}\``;
}

export const hover: Feature = ({ connection, documents }) => {
  connection.onHover(async ({ textDocument, position }) => {
    const snapshot = await documents.active(textDocument.uri);
    const mention = snapshot?.analysis.glanceAt(snapshot.text.offsetAt(position));
    if (!snapshot || !mention) return null;
    const value = isEntity(mention) ? entityCard(mention, snapshot) : valueCard(mention);
    return { contents: { kind: 'markdown', value }, range: rangeOf(snapshot.text, mention) };
  });
  return { hoverProvider: true };
};
