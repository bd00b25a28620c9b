import type { Entity } from '../knowledge/entity';
import type { Indexes, KnownEntity } from '../knowledge/indexes';
import { type Candidate, CandidateFinder } from './candidates';
import { FirstPass } from './first-pass';
import { followDocument } from './following';
import type { Draft } from './guess';
import { Ledger, type Row } from './ledger';
import type { Decider, Decision, Linker, Spot, SpottedBlock } from './linker';
import type { Lead } from './queries';
import { ruledEntities } from './rulings';
import { openScenes, type Scene } from './scenes';
import { SecondPass } from './second-pass';
import type { LinkerSettings } from './settings';

const SCENES_IN_BATCH = 100;
const NO_ENTITIES = new Map<number, KnownEntity>();

/** The default linker: a learned ranker in two passes, a pruner, and short names that follow their fuller ones. */
export class LearnedLinker implements Linker<Draft> {
  readonly #indexes: Indexes;
  readonly #settings: LinkerSettings;
  readonly #finder: CandidateFinder;
  readonly #firstPass: FirstPass;
  readonly #secondPass: SecondPass;

  constructor(indexes: Indexes, settings: LinkerSettings) {
    this.#indexes = indexes;
    this.#settings = settings;
    this.#finder = new CandidateFinder(indexes, settings);
    this.#firstPass = new FirstPass(settings);
    this.#secondPass = new SecondPass(settings, this.#finder, this.#firstPass);
  }

  async draft(blocks: readonly SpottedBlock[]): Promise<Draft[]> {
    const spots: Spot[] = [];
    for (const block of blocks) for (const spot of block.spots) spots.push(spot);
    const sets = await this.#finder.find(spots);
    const entities = await ruledEntities(spots, this.#indexes);
    const ruled = (spot: Spot): Candidate | undefined => {
      const entity = entities.get(spot);
      return entity && this.#finder.candidateOf(spot, entity);
    };
    let at = 0;
    return blocks.map((block) => this.#firstPass.draft(block, sets.slice(at, (at += block.spots.length)), ruled));
  }

  decider(): Decider<Draft> {
    const { without, scheme } = this.#settings;
    const ledger = new Ledger(without?.includes('inheritance') ? undefined : scheme);
    return { decide: (drafts, pause) => (ledger.update(drafts), this.#decideRows(ledger.rows, pause)) };
  }

  longList(spots: readonly Spot[], limit: number): Promise<Entity[][]> {
    return this.#finder.longList(spots, limit);
  }

  async #decideRows(rows: readonly Row[], pause?: () => Promise<void>): Promise<(readonly Decision[])[]> {
    let batch: Scene[] = [];
    for (let block = 0; block < rows.length; block++) {
      if (rows[block].isStale) batch.push(...openScenes(rows, block));
      if (batch.length < SCENES_IN_BATCH) continue;
      await this.#decideScenes(batch);
      await pause?.();
      batch = [];
    }
    await this.#decideScenes(batch);
    return followDocument(rows);
  }

  async #decideScenes(scenes: readonly Scene[]): Promise<void> {
    const waiting: { scene: Scene; leads: (readonly Lead[])[] }[] = [];
    const refs: number[] = [];
    for (const scene of scenes) {
      const leads = this.#secondPass.leads(scene);
      const before = refs.length;
      for (const own of leads) for (const { sense } of own) refs.push(sense.ref);
      // Most scenes need nothing more from the indexes, and are decided while their neighbourhood is at hand.
      if (refs.length === before) this.#decideScene(scene, leads, NO_ENTITIES);
      else waiting.push({ scene, leads });
    }
    if (waiting.length === 0) return;
    const entities = await this.#indexes.entities(refs);
    for (const { scene, leads } of waiting) this.#decideScene(scene, leads, entities);
  }

  #decideScene(scene: Scene, leads: (readonly Lead[])[], entities: ReadonlyMap<number, KnownEntity>): void {
    const decisions = this.#secondPass.decide(scene, leads, entities);
    for (let i = 0; i < decisions.length; i++) scene.entries[i].own = decisions[i];
    scene.row.signatures[scene.number] = scene.signature;
  }
}
