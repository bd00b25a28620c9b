import type { EntityMention, Mention, Span } from '../../../shared/src/annotation';

export function entitiesOf(mentions: readonly Mention[]): EntityMention[] {
  return mentions.filter((mention) => mention.kind === 'entity');
}

/** Given spans may overlap, which a format that marks the text in place cannot show. The earlier one stays. */
export function withoutOverlaps<Kind extends Span>(spans: readonly Kind[]): Kind[] {
  let reached = 0;
  return spans.filter(({ start, end }) => {
    if (start < reached) return false;
    reached = end;
    return true;
  });
}

/** Gives the line and column, from 1, of offsets that come in ascending order. */
export function lineCounter(text: string): (offset: number) => [line: number, column: number] {
  const breaks = /\r\n?|\n/g;
  const nextStart = (): number => (breaks.test(text) ? breaks.lastIndex : Infinity);
  let [line, start, next] = [1, 0, nextStart()];
  return (offset) => {
    for (; next <= offset; next = nextStart()) [line, start] = [line + 1, next];
    return [line, offset - start + 1];
  };
}
