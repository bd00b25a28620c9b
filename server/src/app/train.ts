import { existsSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { AdelError } from '../../../shared/src/errors';
import { readerOfPath } from '../formats/readers';
import type { GoldDocument } from '../knowledge/gold';
import { TypeScheme } from '../knowledge/type-scheme';
import { coarseTypeOf, TypeHierarchy } from '../knowledge/types';
import { overlaps } from '../learning/scoring';
import { relabel, trainModel } from '../learning/training';
import { encodeModel } from '../model/model';
import type { Annotator } from '../pipeline/annotator';
import type { Profile } from '../pipeline/profile';
import { choicesFor } from './choices';
import { DraftFile } from './draft-file';
import { openAnnotator, type OpenOptions } from './factory';
import { readGold, readSameAsFile } from './gold-files';
import { PROFILE_FORMAT_VERSION, type ProfileFile } from './profile-file';
import { profileNames } from './profiles';
import { readText } from './text-files';

const MOST_TYPES = 30;
const SURE = 0.8;
/** As a share of the marked names. */
const MOST_UNMARKED = 1 / 3;

export interface TrainOptions extends Pick<OpenOptions, 'index' | 'profile'> {
  /** The profile to write. Its weights go beside it. */
  readonly out: string;
  /** Documents to learn from as the user's choices correct them. */
  readonly choices?: readonly string[];
  readonly sameAs?: string;
  readonly seed?: number;
  readonly overwrite?: boolean;
  readonly signal?: AbortSignal;
  readonly onProgress?: (stage: string, share: number) => void;
}

/** A corrected document is gold throughout: the user has read it, and let the other mentions stand. */
async function correctedDocuments(paths: readonly string[], annotator: Annotator): Promise<GoldDocument[]> {
  const documents: GoldDocument[] = [];
  for (const path of paths) {
    const document = {
      id: path,
      text: readText(path),
      language: readerOfPath(path) === 'markdown' ? ('markdown' as const) : undefined,
    };
    const choices = await choicesFor(path);
    if (choices.length === 0)
      throw new AdelError(`${path}: no choices apply to it. They are kept in .adel/choices.json in a folder above it.`);
    documents.push({ ...document, mentions: await annotator.annotate(document, { choices }) });
  }
  return documents;
}

/** Gold that marks only some of its names would teach the recogniser that the rest are no names. */
async function checkWhole(documents: readonly GoldDocument[], marked: number, annotator: Annotator): Promise<void> {
  const unmarked: string[] = [];
  for (const document of documents) {
    for (const found of await annotator.annotate(document)) {
      const isSure = found.kind === 'entity' && (found.confidence ?? 0) > SURE;
      if (isSure && !document.mentions.some((mention) => overlaps(mention, found)))
        unmarked.push(`"${found.text}" in ${document.id}`);
    }
  }
  if (unmarked.length <= marked * MOST_UNMARKED) return;
  throw new AdelError(
    `The gold leaves ${unmarked.length} plain names unmarked, such as ${unmarked[0]}, and would teach that they are no names. Mark every name, or start from a profile whose "types" leave theirs out.`,
  );
}

/** Gives gold that has only classes, as NIF does, the profile's types. */
function withTypes(documents: readonly GoldDocument[], { model, types }: Profile): GoldDocument[] {
  const scheme = new TypeScheme(model.labels, types);
  const typeOf = (classes: readonly string[]): string | undefined => {
    const all = new TypeHierarchy().withAncestors(classes);
    return scheme.typeOf({ type: coarseTypeOf(all), types: all });
  };
  return documents.map((document) => ({
    ...document,
    mentions: document.mentions.map((mention) => ({ ...mention, type: mention.type ?? typeOf(mention.types ?? []) })),
  }));
}

/** A profile that names the new weights, and takes all else from the one that training started from. */
function profileFile(base: string, out: string, weights: string): ProfileFile {
  const own = { formatVersion: PROFILE_FORMAT_VERSION, model: basename(weights) };
  if (profileNames().includes(base)) return { ...own, extends: base };
  if (resolve(base) === out) return { ...(JSON.parse(readText(out)) as ProfileFile), ...own };
  return { ...own, extends: `./${relative(dirname(out), resolve(base)).replaceAll('\\', '/')}` };
}

/** Adapts a profile's recogniser and linker to the user's gold, and writes a new profile. */
export async function train(
  goldPaths: readonly string[],
  options: TrainOptions,
): Promise<{ documents: number; mentions: number }> {
  const out = resolve(options.out);
  // A bare name, such as "oke1", could be taken for a built-in profile's.
  if (!/\.json$/i.test(out)) throw new AdelError(`${options.out}: a profile's name must end in .json.`);
  const weights = `${out.replace(/\.json$/i, '')}.bin`;
  const taken = [out, weights].find(existsSync);
  if (taken && !options.overwrite)
    throw new AdelError(`${taken} exists. Choose another name, or add --overwrite to replace it.`);
  const annotator = await openAnnotator(options);
  try {
    const { profile, lexicon } = annotator.settings;
    const documents = withTypes(
      [...readGold(goldPaths), ...(await correctedDocuments(options.choices ?? [], annotator))],
      profile,
    );
    const mentions = documents
      .flatMap((document) => document.mentions)
      .filter(({ kind = 'entity' }) => kind === 'entity');
    if (mentions.length === 0) throw new AdelError('The gold has no mentions, so there is nothing to learn.');
    if (goldPaths.length > 0) await checkWhole(documents, mentions.length, annotator);
    const labels = [...new Set([...profile.model.labels, ...mentions.flatMap(({ type }) => type ?? [])])];
    if (labels.length > MOST_TYPES)
      throw new AdelError(`The gold and the profile have ${labels.length} types, and the limit is ${MOST_TYPES}.`);
    const model = await trainModel({
      profile: { ...profile, model: relabel(profile.model, labels, () => undefined) },
      isAdapting: true,
      documents,
      indexes: [annotator.indexes],
      sameAs: readSameAsFile(options.sameAs),
      lexicon,
      seed: options.seed ?? 1,
      report: async (stage, share) => {
        options.onProgress?.(stage, share);
        await setImmediate();
        options.signal?.throwIfAborted();
      },
    });
    const file = profileFile(options.profile ?? 'default', out, weights);
    new DraftFile(weights).write(encodeModel(model)).keep();
    new DraftFile(out).write(`${JSON.stringify(file, null, 2)}\n`).keep();
    return { documents: documents.length, mentions: mentions.length };
  } finally {
    await annotator.close();
  }
}
