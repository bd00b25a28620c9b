import type { MethodPart } from '../link/settings';
import { Annotator } from '../pipeline/annotator';
import type { Method } from '../pipeline/profile';
import { STARTER } from '../stores/catalogue';
import { openIndexes } from './indexes';
import { loadLexicon, loadProfile, resolveProfile } from './profiles';

export { clusterAcross } from '../link/nil-clusters';
export type { Analysis } from '../pipeline/analysis';
export type { AnnotateOptions, Annotator } from '../pipeline/annotator';
export type { Method } from '../pipeline/profile';
export type { Session } from '../pipeline/session';

/** Plain data, so that it can be sent to a worker. */
export interface OpenOptions {
  /** Names, index folders or small source files. By default, the starter. */
  readonly index?: readonly string[];
  /** A name or a file. */
  readonly profile?: string;
  readonly method?: Method;
  /** A link less sure than this is left as NIL. By default, the profile's. */
  readonly minConfidence?: number;
  /** Where relative paths start. By default, the working folder. */
  readonly folder?: string;
  /** Parts of the default method to switch off, to measure them. */
  readonly without?: readonly MethodPart[];
}

/**
 * The one place where indexes, profile and weights are wired into an annotator. Close it when done. `onNotice` is told
 * of the skipped lines of a source file, which otherwise go to standard error.
 */
export async function openAnnotator(
  options: OpenOptions = {},
  onNotice?: (message: string) => void,
): Promise<Annotator> {
  const { index = [], method = 'default', minConfidence, folder = process.cwd(), without } = options;
  const file = await resolveProfile(options.profile ?? 'default', folder);
  const profile = await loadProfile(file);
  const remote = file.corenlp ? [new (await import('./corenlp')).CoreNlpExtractor(file.corenlp)] : [];
  const pos = profile.extractors[method].includes('pos')
    ? new (await import('../extract/pos')).PosExtractor()
    : undefined;
  const indexes = await openIndexes(index.length > 0 ? index : [STARTER], folder, onNotice);
  return new Annotator(indexes, { profile, method, lexicon: loadLexicon(), pos, remote, minConfidence, without });
}
