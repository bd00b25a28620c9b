import { formatSize } from '../../../../shared/src/format-size';
import type { IndexInfo } from '../../knowledge/knowledge-base';
import type { EmbeddedStore } from '../embedded';
import type { EmbeddedLayout } from '../embedded-format';
import type { StoreKind } from '../store-kind';

async function open(layout: EmbeddedLayout, folder: string, info: IndexInfo): Promise<EmbeddedStore> {
  return new (await import('../embedded')).EmbeddedStore(folder, info, layout);
}

export const embedded: StoreKind<EmbeddedLayout> = {
  open,
  describe: ({ files }) => ({ Size: formatSize(Object.values(files).reduce((sum, size) => sum + size)) }),
  async verify(layout, folder, info) {
    const store = await open(layout, folder, info);
    try {
      store.verify();
    } finally {
      await store.close();
    }
  },
};
