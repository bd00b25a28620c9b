import { createColors } from 'picocolors';
import type { AnnotatedDocument } from '../../../shared/src/annotation';
import { counted } from '../../../shared/src/counted';
import { printable } from '../../../shared/src/printable';
import { entitiesOf, lineCounter } from './mentions';
import type { WriteOptions } from './writer';

const TYPE_COLOURS: Record<string, 'cyan' | 'green' | 'yellow' | 'magenta' | 'red'> = {
  Person: 'cyan',
  MusicArtist: 'cyan',
  Place: 'green',
  Organisation: 'yellow',
  Work: 'magenta',
  SignalGroup: 'magenta',
  Event: 'red',
};
const WIDEST_NAME = 30;

/** One line for each name: where it is, its type and its link, with the description below its first mention. */
export function write({ id, text, mentions }: AnnotatedDocument, options: WriteOptions): string {
  const colours = createColors(options.colour ?? false);
  const entities = entitiesOf(mentions);
  const width = Math.min(
    WIDEST_NAME,
    entities.reduce((widest, mention) => Math.max(widest, mention.text.length), 0),
  );
  const lines = [colours.bold(colours.underline(printable(id ?? '')))];
  const described = new Set<string | null>();
  const placeOf = lineCounter(text);
  for (const mention of entities) {
    const colour = colours[TYPE_COLOURS[mention.type] ?? 'blue'];
    const place = colours.dim(placeOf(mention.start).join(':').padStart(8));
    const link =
      mention.uri === null
        ? colours.dim('not linked')
        : `${printable(mention.uri)} ${colours.dim(`${Math.round((mention.confidence ?? 1) * 100)}%`)}`;
    lines.push(
      `${place}  ${colours.bold(colour(printable(mention.text).padEnd(width)))}  ${colour(printable(mention.type).padEnd(12))}  ${link}`,
    );
    const notes = [
      ...(mention.description && !described.has(mention.uri) ? [mention.description] : []),
      ...(mention.reasons ?? []).map((reason) => `· ${reason}`),
      ...(mention.candidates ?? []).map(({ label, score }, i) => `${i + 1}. ${label} (${score})`),
    ];
    described.add(mention.uri);
    for (const note of notes) lines.push(' '.repeat(width + 26) + colours.dim(printable(note)));
  }
  const linked = entities.filter(({ uri }) => uri !== null).length;
  lines.push(colours.dim(`${counted(entities.length, 'name')}, ${linked} linked`), '', '');
  return lines.join('\n');
}
