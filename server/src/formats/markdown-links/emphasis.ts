import type { Span } from '../../../../shared/src/annotation';
import { BARRIER, EMPHASIS, PAD, SKIP } from '../../text/marks';

// Whether `*`, `_` and `~` open or close depends on what they touch, and a link puts a bracket where a letter was.
// Parsers differ on tangled emphasis, so these rules do not ask ours: they allow only what all read alike.
// `source` is a block's source, and `prose` the same with its markup masked.

const RUN = /\*+|_+|~+/g;
const SPACE = /^[ \t\r\n\p{Zs}]?$/u;
const SPACE_OR_PUNCTUATION = /^[ \t\r\n\p{Zs}\p{P}$+<=>^|~`]?$/u;

interface Run extends Span {
  readonly marks: string;
  readonly before: string;
  readonly after: string;
}

function isInCode(source: string, prose: string, at: number): boolean {
  let start = at;
  while (prose[start - 1] === BARRIER) start--;
  return prose[at] === BARRIER && /^`[^`]+$/.test(source.slice(start, at + 1));
}

/** The runs of marks that a parser might take for emphasis. */
function runsIn(source: string, prose: string): Run[] {
  return [...source.matchAll(RUN)].flatMap(({ 0: written, index }) => {
    const [start, end] = [prose[index] === PAD ? index + 1 : index, index + written.length];
    if (start === end || prose[start] === SKIP || isInCode(source, prose, start)) return [];
    return { start, end, marks: source.slice(start, end), before: source.charAt(start - 1), after: source.charAt(end) };
  });
}

function isInert({ marks, before, after }: Run): boolean {
  return (SPACE.test(before) && SPACE.test(after)) || (marks[0] === '_' && /^[\p{L}\p{N}]{2}$/u.test(before + after));
}

/** Whether runs of one mark nest in equal pairs around whole words. Each then keeps its part, whatever it encloses. */
function arePaired(runs: readonly Run[], prose: string): boolean {
  const open: string[] = [];
  for (const { marks, start, before, after } of runs) {
    const closes = open.at(-1) === marks;
    const [outside, inside] = closes ? [after, before] : [before, after];
    if (prose[start] !== EMPHASIS || !SPACE_OR_PUNCTUATION.test(outside) || !/\S/.test(inside)) return false;
    if (closes) open.pop();
    else if (open.every((outer) => outer.length + marks.length === 3) && !/^(?:~|~~~+)$/.test(marks)) open.push(marks);
    else return false;
  }
  return open.length === 0;
}

export function keepsEmphasis(source: string, prose: string, { start, end }: Span): boolean {
  if (!/[*_~]/.test(source.charAt(start - 1) + source.charAt(end))) return true;
  const runs = runsIn(source, prose);
  return runs.every((run) => {
    if (run.end !== start && run.start !== end) return true;
    if (SPACE.test(run.end === start ? run.before : run.after)) return true;
    const alike = runs.filter((other) => other.marks[0] === run.marks[0] && !isInert(other));
    return !isInert(run) && arePaired(alike, prose);
  });
}
