import type { Command } from 'commander';
import { counted } from '../../../shared/src/counted';

export function defineIndexAttach(index: Command): void {
  index
    .command('attach')
    .description('use an index that is on a cluster')
    .argument('<name>', 'the name that it was built with')
    .argument('<url...>', "the cluster's nodes")
    .action(async (name: string, urls: string[]) => {
      const { info } = await (await import('../app/cluster-index')).attachIndex(name, urls);
      console.log(`Attached "${name}": ${counted(info.counts.entities, 'entity', 'entities')}.`);
    });
}
