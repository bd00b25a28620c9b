import type { Span } from '../../../../shared/src/annotation';

export interface Replacement extends Span {
  readonly text: string;
}

/** The replacements must be in order, and must not overlap. */
export function applyReplacements(text: string, replacements: readonly Replacement[]): string {
  const parts = replacements.map((edit, i) => text.slice(replacements[i - 1]?.end ?? 0, edit.start) + edit.text);
  return parts.join('') + text.slice(replacements.at(-1)?.end ?? 0);
}
