import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { AdelError } from '../../../shared/src/errors';
import { Role } from '../knowledge/entity';
import type { AssembledIndex, IndexKind } from '../knowledge/knowledge-base';
import { ByteWriter } from '../stores/bytes';
import { writeEmbedded } from '../stores/embedded-writer';
import { replaceIndex } from '../stores/index-folder';
import type { Manifest, StoreLayout } from '../stores/manifest';
import { Assembler } from './assembly';
import { Collector, Fact, NAMED } from './collector';
import { emitKeys } from './entity-keys';
import { KeyTable } from './key-table';
import { forEdges, renumbered } from './page-rank';
import { TITLE_CLASSES } from './qualifiers';
import { rankEntities, type Ranking } from './ranking';
import { Sorter } from './sorter';
import { Scratch } from './spool';
import { REDIRECT, type Source } from './statements';
import { withTermForms } from './term-forms';

export interface BuildProgress {
  readonly stage: string;
  /** Of the whole build, from 0 to 1. */
  readonly share: number;
}

export interface BuildOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: BuildProgress) => void;
  /** Told of each line that is skipped. */
  readonly onSkip?: (place: string, line: number, cause: string) => void;
  /** Told of anything else that does not stop the build, such as a file that was left out. */
  readonly onNotice?: (message: string) => void;
  /** Writes the assembled index to a store, by default the embedded one in the generation's folder. */
  readonly write?: (index: AssembledIndex, generation: string) => Promise<StoreLayout>;
  /** Makes current what `write` wrote elsewhere, once the build can no longer be cancelled. */
  readonly publish?: (manifest: Manifest) => Promise<Manifest>;
}

/** Each stage with the share of the build that is done when it starts and when it ends. */
const STAGES = {
  read: ['Reading', 0, 0.5],
  rank: ['Ranking', 0.5, 0.55],
  group: ['Grouping', 0.55, 0.6],
  entities: ['Writing entities', 0.6, 0.88],
  keys: ['Writing names', 0.88, 1],
} as const;

// An entity keeps few of its incoming links, so a hub's are cut before they reach the disk.
const MOST_INCOMING = 2000;

const ignore = (): void => {};

/** One build, from statements to an assembled index, in bounded memory. */
class Build {
  readonly #scratch: Scratch;
  readonly #options: BuildOptions;
  readonly #collector: Collector;

  constructor(scratch: Scratch, options: BuildOptions) {
    this.#scratch = scratch;
    this.#options = options;
    this.#collector = new Collector(scratch);
  }

  async run(sources: readonly Source[]): Promise<AssembledIndex> {
    const kind = await this.#read(sources);
    this.#collector.nodes.release();
    const ranking = await rankEntities(this.#collector, this.#scratch, (share) => this.#pause('rank', share));
    if (ranking.count === 0) throw this.#nothingNamed(sources);
    return this.#assemble(kind, ranking, await this.#group(ranking));
  }

  async #read(sources: readonly Source[]): Promise<IndexKind> {
    const { signal, onSkip: skip = ignore, onNotice: notice } = this.#options;
    const total = sources.reduce((sum, { size }) => sum + size, 1);
    let done = 0;
    const advance = (bytes: number): void => this.#report('read', Math.min(1, (done += bytes) / total));
    const kinds = new Set<IndexKind | undefined>();
    for (const source of sources) kinds.add(await source.read(this.#collector, { signal, advance, skip, notice }));
    return (['dbpedia', 'musicbrainz'] as const).find((kind) => kinds.has(kind)) ?? 'vocabulary';
  }

  #nothingNamed(sources: readonly Source[]): AdelError {
    const others = this.#collector.columns
      .filter(({ role }) => role === Role.Other)
      .slice(0, 3)
      .map(({ name }) => name);
    const where = sources.length === 1 ? sources[0].name : `the ${sources.length} sources`;
    let hint = this.#collector.hasOntology ? ' Properties and standard classes only describe other data.' : '';
    if (others.length > 0)
      hint = ` If the names are in ${others.join(' or ')}, give that as "label" in a mapping file.`;
    return new AdelError(`Nothing in ${where} has a name, so there is nothing to index.${hint}`);
  }

  /** Sorts the facts by entity, moving those of a redirect to its target. */
  async #group({ count, ids, edges }: Ranking): Promise<Sorter> {
    const { facts, status, columns } = this.#collector;
    const redirectKind = Fact.Literal + this.#collector.columnId(REDIRECT);
    const sorter = new Sorter(this.#scratch, count, true);
    const record = new ByteWriter();
    let done = 0;
    for (const chunk of facts.chunks()) {
      for (; chunk.hasMore; done++) {
        const node = chunk.whole();
        let kind = chunk.whole();
        const from = chunk.at;
        chunk.whole();
        chunk.skip();
        if (ids[node] < 0) continue;
        if (status.get(node) !== NAMED) {
          const role = columns[kind - Fact.Literal]?.role;
          if (role === Role.Label) kind = redirectKind;
          else if (role === undefined || role > Role.Anchor) continue;
        }
        sorter.add(ids[node], record.clear().whole(kind).raw(chunk.buffer, from, chunk.at));
      }
      await this.#pause('group', done / facts.count / 2);
    }
    const incoming = new Uint16Array(count);
    const addBothWays = (pairs: Int32Array): void => {
      const ends = renumbered(pairs, ids);
      for (let i = 0; i < ends.length; i += 2) {
        const from = ends[i];
        const to = ends[i + 1];
        sorter.add(from, record.clear().whole(Fact.LinksTo).whole(to));
        if (incoming[to] === MOST_INCOMING) continue;
        incoming[to]++;
        sorter.add(to, record.clear().whole(Fact.LinkedFrom).whole(from));
      }
    };
    await forEdges(edges, addBothWays, (share) => this.#pause('group', (1 + share) / 2));
    return sorter;
  }

  #assemble(kind: IndexKind, ranking: Ranking, grouped: Sorter): AssembledIndex {
    const { columns, hierarchy, frequencies } = this.#collector;
    const assembler = new Assembler(this.#collector, ranking);
    const table = new KeyTable(this.#scratch, columns);
    const classes = hierarchy.withAncestors([...this.#collector.classes, ...TITLE_CLASSES]);
    const counts = { entities: ranking.count, names: 0, links: ranking.edges.count };
    const redirects = this.#collector.columnId(REDIRECT);
    const isOwn = kind === 'vocabulary';
    const pause = this.#pause.bind(this);
    return {
      async *entities() {
        for (const batch of grouped.groups((id, facts) => assembler.assemble(id, facts))) {
          for (const entity of batch) {
            counts.names += emitKeys(isOwn ? withTermForms(entity, redirects) : entity, table, isOwn);
          }
          yield batch;
          await pause('entities', Math.sqrt(batch[0].id / ranking.count));
        }
        for (const chunk of frequencies.chunks()) {
          while (chunk.hasMore) table.frequency(chunk.text(), chunk.whole(), chunk.whole());
        }
      },
      async *keys() {
        for (const batch of table.batches()) {
          yield batch;
          await pause('keys', (batch[0]?.key ?? 0) / 2 ** 53);
        }
      },
      *prefixes() {
        for (const chunk of table.prefixes.chunks()) while (chunk.hasMore) yield chunk.wide();
      },
      sizes: () => ({ keys: table.sorter.count, prefixes: table.prefixes.count }),
      info: () => ({ kind, columns, classes, counts }),
    };
  }

  #report(name: keyof typeof STAGES, share: number): void {
    const [stage, from, to] = STAGES[name];
    this.#options.onProgress?.({ stage, share: from + (to - from) * share });
  }

  /** Reports, and lets a cancellation through. */
  async #pause(name: keyof typeof STAGES, share: number): Promise<void> {
    this.#report(name, share);
    await setImmediate();
    this.#options.signal?.throwIfAborted();
  }
}

/** Builds an index in a folder. If the build fails or is cancelled, the index that was there stays whole. */
export function buildIndex(folder: string, sources: readonly Source[], options: BuildOptions = {}): Promise<Manifest> {
  return replaceIndex(folder, async (generation) => {
    const scratch = new Scratch(join(generation, 'scratch'));
    try {
      const index = await new Build(scratch, options).run(sources);
      const store = await (options.write ?? writeEmbedded)(index, generation);
      options.signal?.throwIfAborted();
      const manifest = {
        builtAt: new Date().toISOString(),
        sources: sources.map(({ name }) => name),
        info: index.info(),
        store,
      };
      return (await options.publish?.(manifest)) ?? manifest;
    } finally {
      scratch.close();
    }
  });
}
