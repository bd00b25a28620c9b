import type { Annotator } from '../app/factory';
import type { Answer, Call } from './call';
import * as adel from './routes/adel';
import * as spotlight from './routes/spotlight';

export interface Route {
  /** Spotlight's routes also answer GET. */
  readonly api: 'adel' | 'spotlight';
  readonly summary: string;
  readonly answer: (call: Call, annotator: Annotator) => Promise<Answer>;
}

/** Every route that is answered by a worker. */
export const ROUTES: Readonly<Record<string, Route>> = {
  '/v1/extract': { api: 'adel', summary: 'Find and type names, without links', answer: adel.extract },
  '/v1/link': { api: 'adel', summary: 'Link the spans that JSON or NIF gives', answer: adel.link },
  '/v1/nerd': { api: 'adel', summary: 'Find, type and link names', answer: adel.nerd },
  '/rest/annotate': { api: 'spotlight', summary: 'Find and link names', answer: spotlight.annotate },
  '/rest/spot': { api: 'spotlight', summary: 'Find names', answer: spotlight.spot },
  '/rest/candidates': { api: 'spotlight', summary: "List each name's candidates", answer: spotlight.candidates },
};
