import { AdelError } from '../../../shared/src/errors';
import type { GoldDocument, GoldMention } from '../knowledge/gold';
import { evaluate, type Evaluation } from '../learning/evaluation';
import { openAnnotator, type OpenOptions } from './factory';
import { readGold, readSameAsFile } from './gold-files';

export type { Evaluation, Mistake, Share } from '../learning/evaluation';

export interface EvaluateOptions extends OpenOptions {
  /** The paths of another system's output, and of a file of `owl:sameAs` statements. */
  readonly predictions?: string;
  readonly sameAs?: string;
  readonly givenSpans?: boolean;
}

/** Pairs documents by their text, since systems name them differently. One that was not answered has no mentions. */
function predictionsFor(gold: readonly GoldDocument[], path: string): GoldMention[][] {
  const answers = readGold([path]);
  const byText = new Map(answers.map((document) => [document.text, document]));
  const byId = new Map(answers.map((document) => [document.id, document]));
  if (!gold.some(({ text }) => byText.has(text)))
    throw new AdelError(`${path}: none of its documents has the text of a gold document.`);
  return gold.map(({ id, text }) => {
    const answer = byId.get(id)?.text === text ? byId.get(id) : byText.get(text);
    if (!answer && byId.has(id))
      throw new AdelError(`${path}: the text of "${id}" differs from the gold's, so its offsets cannot be compared.`);
    return answer?.mentions ?? [];
  });
}

export async function evaluateFiles(paths: readonly string[], options: EvaluateOptions): Promise<Evaluation> {
  const gold = readGold(paths);
  if (gold.every(({ mentions }) => mentions.length === 0))
    throw new AdelError('The gold has no mentions, so there is nothing to score.');
  const predictions = options.predictions === undefined ? undefined : predictionsFor(gold, options.predictions);
  const sameAs = readSameAsFile(options.sameAs);
  const annotator = await openAnnotator(options);
  try {
    return await evaluate(gold, annotator, { predictions, sameAs, givenSpans: options.givenSpans });
  } finally {
    await annotator.close();
  }
}
