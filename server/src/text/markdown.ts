import { type ChangedRange, type SyntaxNode, type Tree, TreeFragment } from '@lezer/common';
import type { Block, BlockKind, Prose } from './blocks';
import { detach } from './cache';
import { leafBlocks, linkAddress, referenceName } from './markdown-leaf';
import { markdownParser } from './markdown-syntax';

const FRONT_MATTER =
  /^\ufeff?(?:---[ \t]*\r?\n(?![ \t]*\r?\n)(?:[^]*?\n)??(?:---|\.\.\.)|\+\+\+[ \t]*\r?\n(?:[^]*?\n)??\+\+\+)[ \t]*(?:\r?\n|$)|^\ufeff/;
/** A paragraph that is JavaScript, as MDX has them. */
const MODULE_CODE =
  /^(?:import\s(?:[^]{1,500}?\sfrom\s*)?["']|export\s+(?:default\s|(?:const|let|function|class)\s+\w+\s*[=({:]|[{*]))/;
const CONTAINERS = new Set(['Document', 'Blockquote', 'BulletList', 'OrderedList', 'ListItem']);

/** The length of the longest start, or end, that two texts share. Comparing slices is far faster than a loop. */
function sharedLength(limit: number, isSame: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = 16384; step >= 1; step >>= 2) {
    while (length + step <= limit && isSame(length, length + step)) length += step;
  }
  return length;
}

function changeBetween(before: string, after: string): ChangedRange {
  const limit = Math.min(before.length, after.length);
  const head = sharedLength(limit, (from, to) => before.slice(from, to) === after.slice(from, to));
  const tail = sharedLength(
    limit - head,
    (from, to) => before.slice(-to, before.length - from) === after.slice(-to, after.length - from),
  );
  return { fromA: head, toA: before.length - tail, fromB: head, toB: after.length - tail };
}

/** Lezer knows only line feeds, and no table whose rule ends in a space. Both are mended without moving any offset. */
function forLezer(text: string): string {
  const unix = text.includes('\r') ? text.replaceAll('\r\n', ' \n').replaceAll('\r', '\n') : text;
  return unix.replace(
    /-(:? ?\|)([ \t]+)\n/g,
    (_, end: string, spaces: string) => `${'-'.repeat(spaces.length + 1)}${end}\n`,
  );
}

function kindOf(node: SyntaxNode): BlockKind | undefined {
  const { name } = node;
  if (name === 'Paragraph' || name === 'Task') return node.parent?.name === 'ListItem' ? 'item' : 'paragraph';
  if (name === 'Table') return 'cell';
  if (name === 'HTMLBlock') return 'html';
  return name.includes('Heading') ? 'heading' : undefined;
}

/** Reads the successive versions of one Markdown document, parsing and masking only what changed. */
export class MarkdownReader {
  #body = '';
  #fragments: readonly TreeFragment[] = [];
  /** Blocks with offsets from their node's start. Lezer reuses the subtree of a node that an edit did not touch. */
  readonly #leaves = new WeakMap<Tree, Block[]>();

  read(text: string): Prose {
    const offset = FRONT_MATTER.exec(text)?.[0].length ?? 0;
    const body = forLezer(text.slice(offset));
    const fragments = TreeFragment.applyChanges(this.#fragments, [changeBetween(this.#body, body)]);
    const tree = markdownParser.parse(body, fragments);
    this.#body = body;
    this.#fragments = TreeFragment.addTree(tree);

    const blocks: Block[] = [];
    const definitions = new Map<string, string>();
    for (const cursor = tree.cursor(); cursor.next(CONTAINERS.has(cursor.name));) {
      if (CONTAINERS.has(cursor.name)) continue;
      const known = cursor.tree && this.#leaves.get(cursor.tree);
      for (const { start, text, kind, links } of known ?? this.#readLeaf(cursor.node, definitions)) {
        blocks.push({ start: offset + cursor.from + start, text, kind, links });
      }
    }
    return { blocks, definitions };
  }

  #readLeaf(node: SyntaxNode, definitions: Map<string, string>): Block[] {
    if (node.name === 'LinkReference') {
      const name = referenceName(this.#source(node.getChild('LinkLabel')).slice(1, -1));
      if (!definitions.has(name)) definitions.set(name, linkAddress(this.#source(node.getChild('URL'))));
    }
    const kind = kindOf(node);
    if (!kind || (kind === 'paragraph' && MODULE_CODE.test(this.#body.slice(node.from, node.to)))) return [];
    const rows = kind === 'cell' ? this.#rowsOf(node) : undefined;
    const parts = rows?.flatMap((row) => row.getChildren('TableCell')) ?? [node];
    const blocks = parts.flatMap((part) => leafBlocks(part, this.#source(part), part.from - node.from, kind));
    if (node.tree) this.#leaves.set(node.tree, blocks);
    return blocks;
  }

  /** Lezer takes indented code straight after a table for more rows. */
  #rowsOf(table: SyntaxNode): SyntaxNode[] {
    const rows = [...table.getChildren('TableHeader'), ...table.getChildren('TableRow')];
    const indents = rows.map(
      ({ from }) => this.#body.slice(this.#body.lastIndexOf('\n', from) + 1, from).replaceAll('\t', '    ').length,
    );
    const code = rows.findIndex(
      ({ from, to }, i) => indents[i] >= indents[0] + 4 && !this.#body.slice(from, to).includes('|'),
    );
    return code < 0 ? rows : rows.slice(0, code);
  }

  #source(node: SyntaxNode | null): string {
    return node ? detach(this.#body.slice(node.from, node.to)) : '';
  }
}
