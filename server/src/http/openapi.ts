import { version } from '../../../package.json';
import { MOST_CANDIDATES } from '../../../shared/src/annotation';
import { READERS } from '../formats/readers';
import { FORMAT_NAMES } from '../formats/writers';
import { type Route, ROUTES } from './routes';
import { FORM } from './routes/spotlight';

type Schema = Record<string, unknown>;

const string = (description?: string): Schema => ({ type: 'string', description });
const list = (items: Schema): Schema => ({ type: 'array', items });
const named = (name: string): Schema => ({ $ref: `#/components/schemas/${name}` });
const object = (required: string[], properties: Record<string, Schema>): Schema => ({
  type: 'object',
  required,
  properties,
});
const json = (schema: Schema): Schema => ({ 'application/json': { schema } });
const texts = (mediaTypes: readonly string[]): Schema =>
  Object.fromEntries(mediaTypes.map((type) => [type, { schema: string() }]));
const inQuery = (schemas: Record<string, Schema>): Schema[] =>
  Object.entries(schemas).map(([name, schema]) => ({ name, in: 'query', required: name === 'text', schema }));

const SPAN = {
  start: { type: 'integer', minimum: 0, description: 'In UTF-16 units.' },
  end: { type: 'integer', minimum: 1, description: 'Excluded.' },
};
const DOCUMENT = { id: string(), text: string(), language: { enum: ['plaintext', 'markdown'] } };
const ENTITY = { label: string(), description: string() };

const SCHEMAS = {
  Document: object(['text'], {
    ...DOCUMENT,
    mentions: { ...list(object(['start', 'end'], SPAN)), description: 'The spans for /v1/link.' },
  }),
  AnnotatedDocument: object(['text', 'mentions'], { ...DOCUMENT, mentions: list(named('Mention')) }),
  Mention: object(['start', 'end', 'text', 'kind'], {
    ...SPAN,
    text: string(),
    kind: { enum: ['entity', 'date', 'number'] },
    type: string('Person, Place, Organisation, Work, Event or Other, unless the profile has its own types.'),
    types: list(string('A class such as dbo:City.')),
    uri: { type: ['string', 'null'], description: 'Null for a name that is not linked.' },
    ...ENTITY,
    confidence: { type: 'number' },
    sameAs: list(string()),
    nil: string('The id that the unlinked mentions of one thing share.'),
    candidates: list(object(['uri', 'label', 'score'], { uri: string(), ...ENTITY, score: { type: 'number' } })),
    reasons: list(string()),
    value: { type: ['string', 'number'], description: 'A date in ISO 8601, or a number.' },
  }),
  Error: object(['error'], { error: string('The cause.') }),
};

const REFUSALS = Object.fromEntries(
  Object.entries({
    400: 'The request is malformed.',
    401: 'The token is missing or wrong.',
    403: 'The Host or the Origin is not allowed.',
    413: 'The body is too large.',
    415: 'The Content-Type is not supported.',
    503: 'The service is busy or shutting down. Retry-After gives the seconds to wait.',
  }).map(([status, description]) => [status, { description, content: json(named('Error')) }]),
);

const SPOTLIGHT_PARAMETERS = {
  text: string(),
  confidence: { type: 'number', minimum: 0, maximum: 1, default: 0 },
  support: {
    type: 'integer',
    default: 0,
    description: "The fewest incoming links, as estimated from an entity's rank.",
  },
  types: string('Classes such as DBpedia:Person, separated by commas.'),
  policy: { enum: ['whitelist', 'blacklist'], default: 'whitelist' },
};

function adelOperations(summary: string): Schema {
  const { text, markdown, nif } = READERS;
  const post = {
    summary,
    tags: ['ADEL'],
    parameters: inQuery({
      format: { enum: FORMAT_NAMES, description: 'By default, NIF for NIF and otherwise JSON.' },
      candidates: {
        type: 'integer',
        minimum: 1,
        maximum: MOST_CANDIDATES,
        description: "Adds each name's best candidates.",
      },
      explain: { type: 'boolean', description: 'Says why each link won.' },
    }),
    requestBody: {
      required: true,
      content: { ...json(named('Document')), ...texts([text, markdown, nif].flatMap(({ mediaTypes }) => mediaTypes)) },
    },
    responses: {
      200: {
        description: 'The document with its mentions.',
        content: { ...json(named('AnnotatedDocument')), ...texts(nif.mediaTypes) },
      },
      ...REFUSALS,
    },
  };
  return { post };
}

function spotlightOperations(summary: string): Schema {
  const responses = {
    200: { description: "DBpedia Spotlight's JSON.", content: json({ type: 'object' }) },
    ...REFUSALS,
  };
  const common = { summary, tags: ['Spotlight'], responses };
  const content = { [FORM]: { schema: object(['text'], SPOTLIGHT_PARAMETERS) } };
  return {
    get: { ...common, parameters: inQuery(SPOTLIGHT_PARAMETERS) },
    post: { ...common, requestBody: { required: true, content } },
  };
}

const operationsOf = ({ api, summary }: Route): Schema =>
  api === 'adel' ? adelOperations(summary) : spotlightOperations(summary);

const HEALTH = json(
  object(['status', 'version'], { status: { enum: ['ok', 'stopping', 'failed'] }, version: string() }),
);

export const OPEN_API = {
  openapi: '3.1.0',
  info: { title: 'ADEL', version, description: 'Finds the names in a text and links them to a knowledge base.' },
  security: [{}, { token: [] }],
  paths: {
    ...Object.fromEntries(Object.entries(ROUTES).map(([path, route]) => [path, operationsOf(route)])),
    '/health': {
      get: {
        summary: 'Say whether the service takes requests',
        security: [],
        responses: {
          200: { description: 'It does.', content: HEALTH },
          503: { description: 'It does not.', content: HEALTH },
        },
      },
    },
  },
  components: { schemas: SCHEMAS, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
};
