/** A failure that the user can mend. Its message says all that they need, so it is shown without a stack trace. */
export class AdelError extends Error {
  override readonly name: string = 'AdelError';
}

/** A fault of one document, so others can still be annotated. */
export class DocumentError extends AdelError {}

/** A file is well formed, but holds something other than documents. */
export class NoDocumentsError extends AdelError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
