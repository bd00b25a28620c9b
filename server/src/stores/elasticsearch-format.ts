import type { estypes } from '@elastic/elasticsearch';
import type { Columns, Entity } from '../knowledge/entity';
import type { IndexInfo } from '../knowledge/knowledge-base';
import type { KeyRecord } from '../knowledge/postings';
import { foldName } from '../text/tokens';
import { ByteReader, ByteWriter } from './bytes';
import { idsOf, writeEntity, writeKeyRecord } from './embedded-format';

// A generation is one Elasticsearch index of entities, keys and a manifest. What the linker reads is in `record`: the
// entity's id or the key, then the embedded store's own bytes, so the two stores cannot disagree.

export interface ElasticsearchLayout {
  readonly type: 'elasticsearch';
  readonly nodes: readonly string[];
  /** The index's name on the cluster. */
  readonly name: string;
}

export type StoredDocument = readonly [id: string, fields: object];

export const MANIFEST_ID = 'manifest';
export const entityId = (id: number): string => `e${id}`;
export const keyId = (key: number): string => `k${key.toString(36)}`;
export const textField = (column: number): string => `text.${column}`;

export const aliasOf = (name: string): string => `adel-${name.toLowerCase()}`;
/** No index's name has an `@`, so no other index's generations start with this. */
export const generationPrefix = (name: string): string => `${aliasOf(name)}@`;

export const MAPPINGS: estypes.MappingTypeMapping = {
  dynamic: false,
  _source: { excludes: ['record', 'text'] },
  // Full text is folded by our own code, as names are.
  dynamic_templates: [{ text: { path_match: 'text.*', mapping: { type: 'text', analyzer: 'whitespace' } } }],
  properties: {
    record: { type: 'binary', doc_values: true },
    id: { type: 'integer', index: false },
    uri: { type: 'keyword', ignore_above: 2000, doc_values: false },
    label: { type: 'text' },
    description: { type: 'text' },
    types: { type: 'keyword', ignore_above: 2000 },
    columns: { type: 'flattened', ignore_above: 256, doc_values: false },
    text: { type: 'object', dynamic: true },
  },
};

/** The places of the columns that are searched as full text. */
function textColumnIds({ columns, textColumns = [] }: IndexInfo): number[] {
  return columns.flatMap(({ name }, id) => (textColumns.includes(name) ? id : []));
}

export class DocumentWriter {
  readonly #record = new ByteWriter();
  readonly #classIds: Map<string, number>;
  readonly #textColumns: [id: number, name: string][];

  constructor(info: IndexInfo) {
    this.#classIds = idsOf(info.classes);
    this.#textColumns = textColumnIds(info).map((id) => [id, info.columns[id].name]);
  }

  entity(id: number, entity: Entity, columns: Columns): StoredDocument {
    const { uri, label, description, types } = entity;
    const record = writeEntity(this.#record.clear().whole(id), entity, this.#classIds).bytes.toString('base64');
    const text = Object.fromEntries(this.#textColumns.map(([at, name]) => [at, columns[name]?.map(foldName)]));
    return [entityId(id), { id, uri, label, description, types, columns, text, record }];
  }

  key(key: number, record: KeyRecord): StoredDocument {
    return [keyId(key), { record: writeKeyRecord(this.#record.clear().whole(key), record).bytes.toString('base64') }];
  }
}

/** Asks for `record` alone, which spares the cluster from unpacking each document. */
export const RECORD_ONLY = { _source: false, stored_fields: '_none_', docvalue_fields: [{ field: 'record' }] };

export function readRecord({ fields }: estypes.SearchHit): [idOrKey: number, rest: ByteReader] {
  const reader = new ByteReader(Buffer.from((fields as { record: string[] }).record[0], 'base64'));
  return [reader.whole(), reader];
}
