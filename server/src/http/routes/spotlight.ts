// DBpedia Spotlight's JSON is converted XML: every value is a string, and a list of one is its only item.
import type { EntityMention } from '../../../../shared/src/annotation';
import { DBPEDIA } from '../../../../shared/src/uris';
import type { Annotator } from '../../app/factory';
import { entitiesOf } from '../../formats/mentions';
import { type Answer, answerJson, type Call, readBody, Refusal } from '../call';
import { checkCandidateWork, Parameters } from '../parameters';
import { Filter, type Resource, spotlightTypes, supportOf } from './spotlight-filter';

export const FORM = 'application/x-www-form-urlencoded';
const CANDIDATES = 10;

interface Request {
  readonly text: string;
  readonly filter: Filter;
}

async function readRequest(call: Call): Promise<Request> {
  if (call.body.length > 0 && call.mediaType !== FORM) throw new Refusal(`Content-Type must be ${FORM}.`, 415);
  if (call.accept !== '' && !/json|\*/i.test(call.accept))
    throw new Refusal('This route answers in JSON only. Send "Accept: application/json".', 406);
  const parameters = await readBody(call, (form) => new Parameters(`${form}&${call.query}`));
  const text = parameters.text('text');
  if (text === undefined)
    throw new Refusal(parameters.text('url') ? 'ADEL fetches no "url". Send "text".' : '"text" is missing or empty.');
  return { text, filter: new Filter(parameters) };
}

/** The mentions that are sure enough, each with its candidates, the link first. */
async function rankedMentions(
  { text, filter }: Request,
  annotator: Annotator,
  candidates: number,
): Promise<{ mention: EntityMention; resources: Resource[] }[]> {
  checkCandidateWork(text.length, candidates);
  const mentions = entitiesOf(await annotator.annotate({ text }, { candidates })).filter(
    ({ confidence = 0 }) => confidence >= filter.confidence,
  );
  const uris = new Set(mentions.flatMap(({ candidates = [] }) => candidates.map(({ uri }) => uri)));
  const entities = await annotator.indexes.findByUri([...uris]);
  return mentions.map((mention) => ({
    mention,
    resources: (mention.candidates ?? []).map(({ uri, label, score }) => {
      const { popularity = 0, types = [] } = entities.get(uri) ?? {};
      const classes = uri === mention.uri ? mention.types : types;
      return { uri, label, score, support: supportOf(popularity), types: spotlightTypes(classes) };
    }),
  }));
}

function secondRankShare(resources: readonly Resource[], i: number): string {
  return (resources[i].score && (resources[i + 1]?.score ?? 0) / resources[i].score).toFixed(3);
}

const asXmlList = <Item>(items: Item[]): Item | Item[] | undefined => (items.length > 1 ? items : items[0]);
const surfaceForm = ({ text, start }: EntityMention): object => ({ '@name': text, '@offset': String(start) });

export async function annotate(call: Call, annotator: Annotator): Promise<Answer> {
  const request = await readRequest(call);
  const { text, filter } = request;
  const found = (await rankedMentions(request, annotator, 2))
    .filter(({ mention, resources }) => mention.uri !== null && filter.keeps(resources[0]))
    .map(({ mention, resources }) => ({
      '@URI': mention.uri,
      '@support': String(resources[0].support),
      '@types': resources[0].types.join(','),
      '@surfaceForm': mention.text,
      '@offset': String(mention.start),
      '@similarityScore': String(mention.confidence),
      '@percentageOfSecondRank': secondRankShare(resources, 0),
    }));
  return answerJson({
    '@text': text,
    '@confidence': String(filter.confidence),
    '@support': String(filter.support),
    '@types': filter.types,
    '@sparql': '',
    '@policy': filter.policy,
    Resources: found.length > 0 ? found : undefined,
  });
}

export async function spot(call: Call, annotator: Annotator): Promise<Answer> {
  const { text } = await readRequest(call);
  const forms = entitiesOf(await annotator.annotate({ text })).map(surfaceForm);
  return answerJson({ annotation: { '@text': text, surfaceForm: asXmlList(forms) } });
}

export async function candidates(call: Call, annotator: Annotator): Promise<Answer> {
  const request = await readRequest(call);
  const forms = (await rankedMentions(request, annotator, CANDIDATES)).flatMap(({ mention, resources }) => {
    const total = resources.reduce((sum, { support }) => sum + support, 0);
    const kept = resources
      .map((resource, i) => ({
        '@label': resource.label,
        '@uri': resource.uri.startsWith(DBPEDIA) ? resource.uri.slice(DBPEDIA.length) : resource.uri,
        '@contextualScore': String(resource.score),
        '@percentageOfSecondRank': secondRankShare(resources, i),
        '@support': String(resource.support),
        '@priorScore': (resource.support / total).toFixed(3),
        '@finalScore': String(resource.score),
        '@types': resource.types.join(', '),
      }))
      .filter((_, i) => request.filter.keeps(resources[i]));
    return kept.length > 0 ? [{ ...surfaceForm(mention), resource: asXmlList(kept) }] : [];
  });
  return answerJson({ annotation: { '@text': request.text, surfaceForm: asXmlList(forms) } });
}
