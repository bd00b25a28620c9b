import { serverUrl } from '../../../../shared/src/servers';
import type { ElasticsearchLayout } from '../elasticsearch-format';
import type { StoreKind } from '../store-kind';

export const elasticsearch: StoreKind<ElasticsearchLayout> = {
  open: async (layout) => (await import('../elasticsearch')).ElasticsearchStore.open(layout),
  describe: ({ nodes }, { textColumns }) => ({
    Cluster: nodes.join(', '),
    'Full text': textColumns?.join(', ') || 'none',
  }),
  remote: {
    label: 'Elasticsearch',
    urls: /^https?:/i,
    locate(name, urls) {
      const nodes = urls.map((url) => serverUrl(url, 'an Elasticsearch node', 'ADEL_ELASTICSEARCH_PASSWORD'));
      return { type: 'elasticsearch', nodes: [...new Set(nodes)], name };
    },
    address: ({ nodes }) => nodes.join(','),
    build: async (...given) => (await import('../elasticsearch-writer')).buildOnCluster(...given),
    fetchManifest: async (layout) => (await import('../elasticsearch-manifest')).fetchManifest(layout),
    changeManifest: async (...given) => (await import('../elasticsearch-manifest')).changeManifest(...given),
    delete: async (layout) => (await import('../elasticsearch-writer')).deleteFromCluster(layout),
  },
};
