import type { Command } from 'commander';
import { counted } from '../../../shared/src/counted';
import { printable } from '../../../shared/src/printable';

const admin = (): Promise<typeof import('../app/index-admin')> => import('../app/index-admin');
const count = (value: number): string => value.toLocaleString('en');

export function defineIndexList(index: Command): void {
  index
    .command('list')
    .description('list the indexes')
    .action(async () => {
      await (await admin()).tidyIndexes();
      const entries = (await admin()).listIndexes();
      const width = Math.max(...entries.map(({ name }) => name.length));
      for (const { name, manifest, problem } of entries) {
        const summary =
          manifest &&
          `${counted(manifest.info.counts.entities, 'entity', 'entities').padStart(20)}  ${manifest.info.kind}, built ${manifest.builtAt.slice(0, 10)}`;
        console.log(`${name.padEnd(width)}  ${summary ?? problem}`);
      }
    });
}

export function defineIndexInfo(index: Command): void {
  index
    .command('info')
    .description('describe an index')
    .argument('<name>')
    .option('--verify', 'read the whole index and check its checksums')
    .action(async (name: string, { verify }: { verify?: boolean }) => {
      const { folder, manifest, details } = await (await admin()).describeIndex(name);
      if (verify) await (await admin()).verifyIndex(folder, manifest);
      const { info } = manifest;
      const rows = {
        Folder: folder,
        Kind: info.kind,
        Built: manifest.builtAt,
        Entities: count(info.counts.entities),
        Names: count(info.counts.names),
        Links: count(info.counts.links),
        ...details,
        Columns: info.columns.map((column) => column.name).join(', '),
        Searched: info.searchColumns?.join(', ') ?? 'every column of names',
        Sources: manifest.sources.join(', '),
        ...(verify && { Checksums: 'all correct' }),
      };
      for (const [label, value] of Object.entries(rows)) console.log(`${label.padEnd(10)}${printable(value)}`);
    });
}

export function defineIndexRemove(index: Command): void {
  index
    .command('remove')
    .description('delete an index')
    .argument('<name>')
    .option('--from-cluster', 'also delete the index from its cluster, for every machine')
    .action(async (name: string, { fromCluster }: { fromCluster?: boolean }) => {
      if (fromCluster) await (await import('../app/cluster-index')).deleteFromCluster(name);
      const cluster = await (await admin()).removeIndex(name);
      const rest = cluster && !fromCluster ? ` from this machine. It is still on the cluster at ${cluster}` : '';
      console.log(`Removed "${name}"${rest}.`);
    });
}
