import type { AnnotatedDocument, EntityMention, Mention } from '../../../shared/src/annotation';
import { addressOf } from './addresses';
import { entitiesOf, withoutOverlaps } from './mentions';
import type { WriteOptions } from './writer';

const HUES: Record<string, number> = {
  Person: 205,
  MusicArtist: 205,
  Place: 135,
  Organisation: 40,
  Work: 285,
  SignalGroup: 285,
  MusicalWork: 330,
  Event: 0,
};

export const STYLE = `
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; --line: #8885;
  --faint: color-mix(in srgb, CanvasText 65%, Canvas) }
body { max-width: 58rem; margin: 2rem auto; padding: 0 1rem }
h2 { font-size: 1.1rem; margin-top: 2rem; overflow-wrap: anywhere }
.text { white-space: pre-wrap; overflow-wrap: anywhere; line-height: 2 }
.text a { color: inherit; text-decoration: none }
mark { --hue: 175; color: inherit; background: hsl(var(--hue) 80% 50% / 0.2); padding: 0.1em 0.25em;
  border-radius: 0.25em; border-bottom: 2px solid hsl(var(--hue) 70% 45%) }
mark::after { content: attr(data-type); margin-left: 0.5em; font-size: 0.65em; opacity: 0.75; text-transform: uppercase }
mark.nil { background: none; border-bottom-style: dashed }
table { width: 100%; margin: 1.5rem 0; border-collapse: collapse; font-size: 0.9rem }
th, td { padding: 0.35rem 0.8rem 0.35rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
th, td + td, .none { color: var(--faint) }
th:last-child, td:last-child { padding-right: 0; text-align: right }
td a { text-decoration: none }
@media (max-width: 35rem) { tr > :nth-child(even) { display: none } }
a:hover mark, a:focus mark { background: hsl(var(--hue) 80% 50% / 0.4) }
${Object.entries(HUES)
  .map(([type, hue]) => `mark[data-type="${type}"] { --hue: ${hue} }`)
  .join('\n')}
`;

export const header = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Names found by ADEL</title>
<style>${STYLE}</style>
`;

export const footer = '</html>\n';

const escape = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function linked(html: string, uri: string | null, options: WriteOptions): string {
  const address = uri === null ? undefined : addressOf(uri, options);
  return address === undefined ? html : `<a href="${escape(address)}">${html}</a>`;
}

function marked(mention: Mention, options: WriteOptions): string {
  const text = escape(mention.text);
  if (mention.kind !== 'entity') return `<span title="${escape(String(mention.value))}">${text}</span>`;
  const { uri, type, label, description, confidence = 1 } = mention;
  if (!uri) return `<mark class="nil" data-type="${escape(type)}" title="Not linked">${text}</mark>`;
  const title = `${label ?? uri} (${Math.round(confidence * 100)}%)${description ? `\n${description}` : ''}`;
  return linked(`<mark data-type="${escape(type)}" title="${escape(title)}">${text}</mark>`, uri, options);
}

/** A row for each thing named, since a tooltip cannot be seen on a phone or in print. */
function table(mentions: readonly EntityMention[], options: WriteOptions): string {
  const things = new Map<string, { first: EntityMention; count: number }>();
  for (const mention of mentions) {
    const key = mention.uri ?? mention.nil ?? mention.text;
    const { first = mention, count = 0 } = things.get(key) ?? {};
    things.set(key, { first, count: count + 1 });
  }
  if (things.size === 0) return '<p class="none">No names were found.</p>';
  const rows = [...things.values()].map(({ first: { uri, label, text, type, description }, count }) => {
    const about = escape(uri === null ? 'Not linked' : (description ?? ''));
    return `<tr><td>${linked(escape(label ?? text), uri, options)}<td>${escape(type)}<td>${about}<td>${count}\n`;
  });
  return `<table><tr><th>Name<th>Type<th>Description<th>Mentions\n${rows.join('')}</table>`;
}

/** The document's source with its names marked. Markdown is not rendered, so no HTML in it can run or load. */
export function write({ id, text, mentions }: AnnotatedDocument, options: WriteOptions): string {
  let [body, reached] = ['', 0];
  for (const mention of withoutOverlaps(mentions)) {
    body += escape(text.slice(reached, mention.start)) + marked(mention, options);
    reached = mention.end;
  }
  const heading = id ? `<h2>${escape(id)}</h2>` : '';
  body += escape(text.slice(reached));
  return `<article>${heading}<div class="text">${body}</div>${table(entitiesOf(mentions), options)}</article>\n`;
}
