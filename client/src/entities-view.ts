import {
  EventEmitter,
  ThemeIcon,
  type TreeDataProvider,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
  window,
  workspace,
} from 'vscode';
import { counted } from '../../shared/src/counted';
import { type EntityRow, MARK_TYPES, type Scope } from '../../shared/src/messages';
import { activeProse, editorRange } from './documents';
import { command, type Feature } from './feature';
import { colourOf } from './marks';
import type { Server } from './server';

const { Collapsed, Expanded, None } = TreeItemCollapsibleState;

const TYPES: Record<string, [plural: string, icon: string] | undefined> = {
  Person: ['People', 'person'],
  Place: ['Places', 'location'],
  Organisation: ['Organisations', 'organization'],
  Work: ['Works', 'book'],
  Event: ['Events', 'calendar'],
};

interface Node extends TreeItem {
  children?: () => Node[] | Promise<Node[]>;
}

/** The entities of the active document and of the workspace, by type. A branch is fetched only while it is open. */
class EntityTree implements TreeDataProvider<Node> {
  readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly #server: Server;

  constructor(server: Server) {
    this.#server = server;
  }

  getTreeItem(node: Node): TreeItem {
    return node;
  }

  async getChildren(node?: Node): Promise<Node[]> {
    if (node) return (await node.children?.()) ?? [];
    const uri = activeProse()?.uri;
    const root = (scope: Scope, label: string, collapsibleState: TreeItemCollapsibleState): Node => ({
      id: scope,
      label,
      collapsibleState,
      description: scope === 'document' ? uri?.path.replace(/^.*\//, '') : undefined,
      children: () => this.#types(scope, uri?.toString()),
    });
    return [
      ...(uri ? [root('document', 'Document', Expanded)] : []),
      ...(workspace.workspaceFolders?.length ? [root('workspace', 'Workspace', Collapsed)] : []),
    ];
  }

  async #types(scope: Scope, uri: string | undefined): Promise<Node[]> {
    const rows = await this.#server.request('adel/entities', { scope, uri });
    if (rows.length === 0) return [{ label: '', description: 'No names are marked.' }];
    return [...new Set([...MARK_TYPES, ...rows.map(({ type }) => type)])].flatMap((type): Node[] => {
      const own = rows.filter((row) => row.type === type);
      const [label, icon] = TYPES[type] ?? [type, 'tag'];
      const node: Node = {
        id: `${scope} ${type}`,
        label,
        description: String(own.length),
        iconPath: new ThemeIcon(icon, colourOf(type)),
        collapsibleState: scope === 'document' ? Expanded : Collapsed,
        children: () => own.map((row) => this.#entity(row, scope, uri)),
      };
      return own.length > 0 ? [node] : [];
    });
  }

  #entity({ key, label, type, description, isNil, count }: EntityRow, scope: Scope, uri: string | undefined): Node {
    return {
      id: `${scope} ${key}`,
      label,
      description: isNil ? `${count} · no link` : String(count),
      accessibilityInformation: { label: `${label}, ${counted(count, 'mention')}${isNil ? ', no link' : ''}` },
      tooltip: isNil ? 'Not in the knowledge base' : description,
      iconPath: new ThemeIcon(isNil ? 'circle-outline' : 'circle-filled', colourOf(type)),
      collapsibleState: Collapsed,
      children: async () =>
        (await this.#server.request('adel/mentions', { scope, uri, key })).map((mention): Node => {
          const [file, selection] = [Uri.parse(mention.uri), editorRange(mention.range)];
          const line = selection.start.line + 1;
          const place = scope === 'document' ? `line ${line}` : `${workspace.asRelativePath(file)}:${line}`;
          return {
            label: place,
            description: mention.preview,
            tooltip: mention.preview,
            collapsibleState: None,
            command: { title: 'Go to mention', command: 'vscode.open', arguments: [file, { selection }] },
          };
        }),
    };
  }
}

export const entitiesView: Feature = (server) => {
  const tree = new EntityTree(server);
  const refresh = (): void => tree.changed.fire();
  const watcher = workspace.createFileSystemWatcher('**/*.{md,markdown,mdown,mkd,mkdn,mdx,qmd,rmd,txt,text}');
  return [
    window.createTreeView('adel.entities', { treeDataProvider: tree, showCollapseAll: true }),
    server.on('adel/marks', refresh),
    window.onDidChangeActiveTextEditor(refresh),
    watcher,
    ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((on) => on(refresh)),
    command('adel.refreshEntities', refresh),
  ];
};
