import { dirname, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type IJsonLdParserOptions, JsonLdParser } from 'jsonld-streaming-parser';
import { decodeText } from '../../../../shared/src/decode-text';
import { AdelError, messageOf } from '../../../../shared/src/errors';
import { parseJson } from '../../../../shared/src/parse-json';
import type { IndexKind } from '../../knowledge/knowledge-base';
import { PREFIXES } from '../../knowledge/prefixes';
import { request, withRetries } from '../http';
import { type ReadContext, SILENT, type StatementSink } from '../statements';
import { isReported, readWhole } from './files';
import type { Mapping } from './mapping';
import { readQuads } from './quads';

const LARGEST_DOCUMENT = 100_000_000;
const DEEPEST_NESTING = 200;

type Context = Awaited<ReturnType<NonNullable<IJsonLdParserOptions['documentLoader']>['load']>>;

// As much of schema.org's context as an index needs, so that its users need no network.
const SCHEMA_ORG = {
  '@context': { ...PREFIXES, '@vocab': PREFIXES.schema, id: '@id', type: '@type', sameAs: { '@type': '@id' } },
};

async function readJson(path: string, context: ReadContext): Promise<unknown> {
  return parseJson(decodeText(await readWhole(path, context, LARGEST_DOCUMENT), path), path);
}

async function loadContext(url: string, path: string, context: ReadContext, mapping: Mapping): Promise<unknown> {
  const { signal } = context;
  if (/^https?:\/\/(?:www\.)?schema\.org(?:\/|$)/.test(url)) return SCHEMA_ORG;
  if (url.startsWith('file:') && fileURLToPath(url).startsWith(dirname(path) + sep))
    return readJson(fileURLToPath(url), { ...SILENT, signal });
  if (!mapping.fetchContexts || !/^https?:/.test(url))
    throw new AdelError(
      `${path}: its context is at ${url}, which is not fetched unasked. Put the context in the file, or build with --fetch-contexts.`,
    );
  const headers = { Accept: 'application/ld+json, application/json' };
  return withRetries(url, { signal }, async () => (await request(url, { headers, signal })).json());
}

/** The parser streams only when each object's keywords come before its properties. */
function keywordsFirst(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth === DEEPEST_NESTING) throw new Error(`it is nested over ${DEEPEST_NESTING} deep`);
  if (Array.isArray(value)) return value.map((item) => keywordsFirst(item, depth + 1));
  const entries = Object.entries(value).map(([key, item]) => [key, keywordsFirst(item, depth + 1)] as const);
  const place = (key: string): number =>
    [/^@context$/, /^@?type$/, /^@?id$/, /^/].findIndex((pattern) => pattern.test(key));
  return Object.fromEntries(entries.sort((a, b) => place(a[0]) - place(b[0])));
}

function* piecesOf(text: string): Iterable<string> {
  for (const [piece] of text.matchAll(/[^]{1,16384}/gu)) yield piece;
}

export async function readJsonLd(
  path: string,
  sink: StatementSink,
  context: ReadContext,
  mapping: Mapping,
): Promise<IndexKind | undefined> {
  // The parser rewords a loader's failure.
  let refusal: AdelError | undefined;
  const load = (url: string): Promise<Context> =>
    loadContext(url, path, context, mapping).catch((error: unknown) => {
      if (error instanceof AdelError) refusal = error;
      throw error;
    }) as Promise<Context>;
  try {
    const text = JSON.stringify(keywordsFirst(await readJson(path, context)));
    const parser = new JsonLdParser({
      baseIRI: pathToFileURL(path).href,
      documentLoader: { load },
      streamingProfile: true,
      streamingProfileAllowOutOfOrderPlainType: true,
    });
    return await readQuads(path, piecesOf(text), parser, sink, context, mapping);
  } catch (error) {
    if (isReported(error, context)) throw error;
    throw refusal ?? new AdelError(`${path}: not valid JSON-LD: ${messageOf(error).slice(0, 200).replace(/\.$/, '')}.`);
  }
}
