import { decodeText } from '../../../shared/src/decode-text';
import { AdelError } from '../../../shared/src/errors';

/** What a worker needs of a request. */
export interface Call {
  readonly path: string;
  /** The query string, as it was sent. */
  readonly query: string;
  /** In lower case, without its parameters. */
  readonly mediaType: string;
  readonly accept: string;
  readonly body: Uint8Array;
}

export interface Answer {
  readonly status: number;
  readonly mediaType: string;
  readonly body: Uint8Array;
}

/** A fault of the request, which the client is told. */
export class Refusal extends AdelError {
  constructor(
    message: string,
    readonly statusCode = 400,
  ) {
    super(message);
  }
}

const encoder = new TextEncoder();

export function answerWith(text: string, mediaType: string, status = 200): Answer {
  return { status, mediaType, body: encoder.encode(text) };
}

export function answerJson(value: unknown, status = 200): Answer {
  return answerWith(JSON.stringify(value), 'application/json', status);
}

/** Reads a call's body. A reader's complaint is the client's fault. */
export async function readBody<Result>(
  { body }: Call,
  read: (text: string, name: string) => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await read(decodeText(Buffer.from(body.buffer, body.byteOffset, body.length), 'request'), 'request');
  } catch (error) {
    throw error instanceof AdelError ? new Refusal(error.message) : error;
  }
}
