import type { AnnotatedDocument, Mention } from '../../../shared/src/annotation';
import { addressOf } from './addresses';
import { withoutOverlaps } from './mentions';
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
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem }
h2 { font-size: 1.1rem; margin-top: 2rem; overflow-wrap: anywhere }
.text { white-space: pre-wrap; overflow-wrap: anywhere; line-height: 2 }
.text a { color: inherit; text-decoration: none }
mark { --hue: 175; color: inherit; background: hsl(var(--hue) 80% 50% / 0.2); padding: 0.1em 0.25em;
  border-radius: 0.25em; border-bottom: 2px solid hsl(var(--hue) 70% 45%) }
mark::after { content: attr(data-type); margin-left: 0.5em; font-size: 0.65em; opacity: 0.75; text-transform: uppercase }
mark.nil { background: none; border-bottom-style: dashed }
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

function marked(mention: Mention, options: WriteOptions): string {
  const text = escape(mention.text);
  if (mention.kind !== 'entity') return `<span title="${escape(String(mention.value))}">${text}</span>`;
  const { uri, type, label, description, confidence = 1 } = mention;
  if (!uri) return `<mark class="nil" data-type="${escape(type)}" title="Not linked">${text}</mark>`;
  const title = `${label ?? uri} (${Math.round(confidence * 100)}%)${description ? `\n${description}` : ''}`;
  const mark = `<mark data-type="${escape(type)}" title="${escape(title)}">${text}</mark>`;
  const address = addressOf(uri, options);
  return address === undefined ? mark : `<a href="${escape(address)}">${mark}</a>`;
}

/** The document's source with its names marked. Markdown is not rendered, so no HTML in it can run or load. */
export function write({ id, text, mentions }: AnnotatedDocument, options: WriteOptions): string {
  let [body, reached] = ['', 0];
  for (const mention of withoutOverlaps(mentions)) {
    body += escape(text.slice(reached, mention.start)) + marked(mention, options);
    reached = mention.end;
  }
  const heading = id ? `<h2>${escape(id)}</h2>` : '';
  return `<article>${heading}<div class="text">${body}${escape(text.slice(reached))}</div></article>\n`;
}
