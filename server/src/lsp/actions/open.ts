import { command } from '../client';
import { pagesOf } from '../mentions';
import type { ActionSource } from './action-source';

export const openActions: ActionSource = ({ snapshot, pointed }) => {
  const mention = pointed?.mention;
  if (!mention?.uri) return [];
  const pages = pagesOf(mention, snapshot.setup);
  return [
    ...pages.map(({ site, address }) =>
      command(address.startsWith('file:') ? `Open ${site}` : `Open in ${site}`, 'adel.action.open', { address }),
    ),
    command('Copy URI', 'adel.action.copy', { text: mention.uri }),
  ].map((one) => ({ title: one.title, command: one }));
};
