export type * from '../../../shared/src/annotation';
export { AdelError } from '../../../shared/src/errors';
export { type AnnotateOptions, type Annotator, openAnnotator, type OpenOptions } from './factory';
