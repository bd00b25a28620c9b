import { elasticsearch } from './kinds/elasticsearch';
import { embedded } from './kinds/embedded';
import type { RemoteStore, StoreKind } from './store-kind';

/** Every store, by the `type` of its layout. */
const STORES = { embedded, elasticsearch };

export type StoreType = keyof typeof STORES;

/** Where an index's data is. */
export type StoreLayout = Parameters<(typeof STORES)[StoreType]['open']>[0];

export function isStoreType(type: string): boolean {
  return Object.hasOwn(STORES, type);
}

export function kindOf({ type }: { readonly type: StoreType }): StoreKind<StoreLayout> {
  return STORES[type];
}

export const REMOTE_STORES: readonly { type: StoreType; remote: RemoteStore<StoreLayout> }[] = (
  Object.keys(STORES) as StoreType[]
).flatMap((type) => {
  const { remote } = kindOf({ type });
  return remote ? { type, remote } : [];
});
