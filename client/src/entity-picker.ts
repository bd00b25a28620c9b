import { type QuickPickItem, window } from 'vscode';
import type { EntitySummary } from '../../shared/src/annotation';
import { showError } from './feature';
import type { Server } from './server';

export interface PickerOptions {
  readonly title: string;
  /** The document, whose indexes are searched. */
  readonly uri: string;
  readonly name: string;
  readonly candidates: readonly EntitySummary[];
  readonly current?: EntitySummary;
}

/** Keeps `$(name)` in text from an index from being drawn as an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\s+/g, ' ').replaceAll('$(', '\\$(');
}

/** Lists a name's candidates, and searches the index as the user types another name. */
export function pickEntity(server: Server, options: PickerOptions): Promise<EntitySummary | undefined> {
  const { title, uri, name, candidates, current } = options;
  const picker = window.createQuickPick<QuickPickItem & { entity?: EntitySummary }>();
  const list = (entities: readonly EntitySummary[]): void => {
    const items = entities.map((entity) => ({
      entity,
      label: withoutIcons(entity.label),
      description: entity.uri === current?.uri ? 'current' : undefined,
      detail: withoutIcons(entity.description ?? entity.uri),
      alwaysShow: true,
    }));
    picker.items =
      items.length > 0 ? items : [{ label: '', description: 'No entity has this name.', alwaysShow: true }];
  };
  picker.title = title;
  picker.placeholder = `Pick what “${name}” means, or type a name to search the index`;
  list(candidates);
  picker.onDidChangeValue(async (query) => {
    picker.busy = true;
    const found = query.trim() ? await server.request('adel/search', { uri, query }).catch(showError) : candidates;
    if (picker.value !== query) return;
    picker.busy = false;
    list(found ?? []);
  });
  picker.show();
  return new Promise<EntitySummary | undefined>((resolve) => {
    picker.onDidAccept(
      () => !picker.busy && picker.selectedItems[0]?.entity && resolve(picker.selectedItems[0].entity),
    );
    picker.onDidHide(() => resolve(undefined));
  }).finally(() => picker.dispose());
}
