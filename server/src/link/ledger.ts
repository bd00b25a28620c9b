import type { TypeScheme } from '../knowledge/type-scheme';
import type { Draft, Guess } from './guess';
import type { Decision } from './linker';
import { findKinships, type Kinship, partsOf } from './short-names';

/** How far a block's mentions can sway those of other blocks, but for those that share a name. */
export const BLOCKS_AROUND = 12;

/** A mention at its place in a document, with what the rest of the document says about its name. */
export interface Entry {
  readonly guess: Guess;
  readonly row: Row;
  fuller: Entry | undefined;
  kinship: Kinship | undefined;
  /** 0 if the name stands only here; else from 1 to 3, how sure the tagger is of it where it is surest. */
  support: number;
  /** A mention of the same name that the document links, unless it links the name to two entities. */
  linked: Guess | undefined;
  /** The second pass's decision, before rulings and fuller names have had their say. */
  own: Decision | undefined;
}

/** A block at its place in a document. */
export interface Row {
  readonly draft: Draft;
  readonly entries: Entry[];
  /** Those of its scenes when they were last decided. */
  readonly signatures: number[];
  /** Whether something that its decisions depend on may have changed since `decisions` was made. */
  isStale: boolean;
  hasShortNames: boolean;
  /** It is replaced and never changed, since results keep it. */
  decisions: readonly Decision[];
  /** The low bits of the keys of its names and their short forms, worked out when the document is first edited. */
  names: number[] | undefined;
}

function rowOf(draft: Draft): Row {
  const row: Row = {
    draft,
    entries: [],
    signatures: [],
    isStale: true,
    hasShortNames: false,
    decisions: [],
    names: undefined,
  };
  for (const guess of draft.guesses)
    row.entries.push({
      guess,
      row,
      fuller: undefined,
      kinship: undefined,
      support: 0,
      linked: undefined,
      own: undefined,
    });
  return row;
}

function namesOf(row: Row): number[] {
  return (row.names ??= row.draft.guesses.flatMap(({ spot }) => [spot.key, ...partsOf(spot)].map((key) => key | 0)));
}

const levelOf = ({ spot }: Guess): number => (spot.probability > 0.9 ? 3 : spot.probability > 0.5 ? 2 : 1);

/** What all the mentions of one name have between them. */
interface Tally {
  highest: number;
  second: number;
  /** Null once it is contested. */
  linked: Guess | null | undefined;
}

function talliesOf(entries: readonly Entry[]): Tally[] {
  const byName = new Map<number, Tally>();
  return entries.map(({ guess }) => {
    let tally = byName.get(guess.spot.key);
    if (!tally) byName.set(guess.spot.key, (tally = { highest: 0, second: 0, linked: undefined }));
    tally.second = Math.max(tally.second, Math.min(tally.highest, levelOf(guess)));
    tally.highest = Math.max(tally.highest, levelOf(guess));
    if (guess.ruled && tally.linked !== null)
      tally.linked = tally.linked && tally.linked.ruled?.uri !== guess.ruled.uri ? null : guess;
    return tally;
  });
}

/** A document's mentions through its edits. An update looks again only at the names that the changed blocks hold. */
export class Ledger {
  rows: Row[] = [];
  /** Without one, no name is taken for the short form of another. */
  readonly #scheme: TypeScheme | undefined;

  constructor(scheme: TypeScheme | undefined) {
    this.#scheme = scheme;
  }

  update(drafts: readonly Draft[]): void {
    const old = this.rows;
    const most = Math.min(old.length, drafts.length);
    let head = 0;
    let tail = 0;
    while (head < most && old[head].draft === drafts[head]) head++;
    while (head + tail < most && old[old.length - 1 - tail].draft === drafts[drafts.length - 1 - tail]) tail++;
    const added = drafts.slice(head, drafts.length - tail).map(rowOf);
    const rows = (this.rows = old.slice(0, head).concat(added, old.slice(old.length - tail)));
    if (head + tail === 0) return this.#relate(rows, undefined);

    for (const row of rows.slice(Math.max(0, head - BLOCKS_AROUND), head + added.length + BLOCKS_AROUND))
      row.isStale = true;
    const touched = new Set(
      old
        .slice(head, old.length - tail)
        .concat(added)
        .flatMap(namesOf),
    );
    if (touched.size > 0)
      this.#relate(
        rows.filter((row) => namesOf(row).some((name) => touched.has(name))),
        touched,
      );
  }

  /** Works out how the mentions of some names stand. `rows` has every block that holds one of those names. */
  #relate(rows: readonly Row[], names: ReadonlySet<number> | undefined): void {
    const entries: Entry[] = [];
    for (const row of rows) for (const entry of row.entries) entries.push(entry);
    const kinships =
      this.#scheme &&
      findKinships(
        entries.map(({ guess }) => guess.spot),
        this.#scheme,
      );
    talliesOf(entries).forEach((tally, i) => {
      const entry = entries[i];
      const { guess, row } = entry;
      if (names?.has(guess.spot.key | 0) === false) return;
      const kinship = guess.isIntroduced ? undefined : kinships?.at(i);
      const fuller = kinship && entries[kinship.fuller];
      const support = levelOf(guess) === tally.highest ? tally.second : tally.highest;
      const linked = tally.linked ?? undefined;
      row.isStale ||=
        fuller !== entry.fuller ||
        support !== entry.support ||
        linked !== entry.linked ||
        kinship?.isSure !== entry.kinship?.isSure;
      row.hasShortNames ||= fuller !== undefined;
      entry.kinship = kinship;
      entry.fuller = fuller;
      entry.support = support;
      entry.linked = linked;
    });
  }
}
