import { env, window } from 'vscode';
import { AdelError } from '../../../shared/src/errors';
import type { Place, Requests } from '../../../shared/src/messages';
import { placeOfCursor } from '../documents';
import { pickEntity } from '../entity-picker';
import { command, type Feature } from '../feature';
import type { Server } from '../server';

export async function nameAt(server: Server, place: Place): Promise<NonNullable<Requests['adel/name']['result']>> {
  const found = await server.request('adel/name', place);
  if (!found) throw new AdelError('Put the cursor on a name, or select a few words of prose.');
  return found;
}

export function say(message: string): void {
  window.setStatusBarMessage(`ADEL: ${message}`, 4000);
}

export const link: Feature = (server) => {
  /** Without `isSearch`, a mention that has an entity is linked at once. */
  async function linkName(isSearch: boolean): Promise<void> {
    const place = placeOfCursor();
    const { range, name, entity: current, candidates } = await nameAt(server, place);
    const { uri } = place;
    const entity =
      current && !isSearch ? current : await pickEntity(server, { title: 'Link to', uri, name, candidates, current });
    if (entity) await server.apply(await server.request('adel/link', { uri, range, entity: entity.uri }));
  }

  async function linkDocument(which: 'first' | 'all'): Promise<void> {
    const edit = await server.request('adel/linkDocument', { uri: placeOfCursor().uri, which });
    if (edit) await server.apply(edit);
    else say('nothing is left to link.');
  }

  async function copy(text: string): Promise<void> {
    await env.clipboard.writeText(text);
    say('copied the URI.');
  }

  server.override('adel.action.copy', ({ text }) => copy(text));
  return [
    command('adel.link', () => linkName(false)),
    command('adel.searchAndLink', () => linkName(true)),
    command('adel.linkFirstMentions', () => linkDocument('first')),
    command('adel.linkAllMentions', () => linkDocument('all')),
    command('adel.removeLink', async () => {
      const edit = await server.request('adel/unlink', placeOfCursor());
      if (edit) await server.apply(edit);
      else say('there is no link at the cursor.');
    }),
    command('adel.copyUri', async () => {
      const { entity, name } = await nameAt(server, placeOfCursor());
      if (!entity) throw new AdelError(`“${name}” is not linked to an entity.`);
      await copy(entity.uri);
    }),
  ];
};
