// A caller in JavaScript has no types to stop a mistake, and a misspelt option must not quietly give other links.
import { type Choice, type Document, MOST_CANDIDATES } from '../../../shared/src/annotation';
import { AdelError } from '../../../shared/src/errors';
import { METHODS } from '../pipeline/profile';
import type { AnnotateOptions, OpenOptions } from './library';

function checkNames<Options extends object>(options: Options, names: readonly (keyof Options & string)[]): void {
  const other = Object.keys(options).find((given) => !names.some((name) => name === given));
  if (other !== undefined) throw new AdelError(`There is no option "${other}". Choose from: ${names.join(', ')}.`);
}

const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;

function isChoice(choice: Choice): boolean {
  if (typeof choice?.name !== 'string') return false;
  return choice.action === 'link' ? typeof choice.uri === 'string' : ['nil', 'ignore'].includes(choice.action);
}

export function checkOpenOptions(options: OpenOptions): void {
  checkNames(options, ['index', 'profile', 'method', 'minConfidence', 'folder']);
  if (typeof options.index === 'string') throw new AdelError('"index" must be a list, such as ["starter"].');
  if (![undefined, ...METHODS].includes(options.method)) throw new AdelError('"method" must be "default" or "paper".');
  const { minConfidence = 0 } = options;
  if (!(minConfidence >= 0 && minConfidence <= 1)) throw new AdelError('"minConfidence" must be from 0 to 1.');
}

export function checkedDocument(given: Document | string): Document {
  const document = typeof given === 'string' ? { text: given } : given;
  if (typeof document?.text !== 'string') throw new AdelError('A document is a string, or an object with "text".');
  if (![undefined, 'markdown', 'plaintext'].includes(document.language))
    throw new AdelError('"language" must be "markdown" or "plaintext".');
  return document;
}

export function checkedDocuments(given: readonly (Document | string)[]): Document[] {
  if (!Array.isArray(given)) throw new AdelError('The documents must be a list.');
  return Array.from(given, checkedDocument);
}

export function checkAnnotateOptions(options: AnnotateOptions, takesSpans: boolean): void {
  checkNames(options, [...(takesSpans ? (['spans'] as const) : []), 'choices', 'candidates', 'explain']);
  const { candidates = 0, choices = [] } = options;
  if (!isCount(candidates) || candidates > MOST_CANDIDATES)
    throw new AdelError(`"candidates" must be a whole number up to ${MOST_CANDIDATES}.`);
  if (!choices.every(isChoice))
    throw new AdelError('A choice needs "name", and the "action" "nil", "ignore", or "link" with "uri".');
}

export function checkSearch(query: string, limit = 0): void {
  if (typeof query !== 'string') throw new AdelError('A query is a string.');
  if (!isCount(limit)) throw new AdelError('"limit" must be a whole number.');
}
