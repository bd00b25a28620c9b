import { type Block, NO_LINKS, type Prose, splitBlock } from './blocks';
import { detach } from './cache';
import { hideAddresses } from './mask';

const BLANK_LINES = /\n\s*\n|\r[ \t]*\r\s*/g;

/** Reads the successive versions of one plain-text document, masking only the paragraphs that changed. */
export class PlainTextReader {
  #paragraphs = new Map<string, { source: string; blocks: Block[] }>();

  read(text: string): Prose {
    const previous = this.#paragraphs;
    this.#paragraphs = new Map();
    const blocks: Block[] = [];
    const add = (from: number, to: number): void => {
      const slice = text.slice(from, to);
      let paragraph = previous.get(slice);
      if (!paragraph) {
        const source = detach(slice);
        paragraph = {
          source,
          blocks: splitBlock({ start: 0, text: hideAddresses(source), kind: 'paragraph', links: NO_LINKS }),
        };
      }
      this.#paragraphs.set(paragraph.source, paragraph);
      for (const { start, text, kind, links } of paragraph.blocks)
        blocks.push({ start: from + start, text, kind, links });
    };
    let from = 0;
    for (let gap = BLANK_LINES.exec(text); gap; gap = BLANK_LINES.exec(text)) {
      add(from, gap.index);
      from = gap.index + gap[0].length;
    }
    add(from, text.length);
    return { blocks, definitions: new Map() };
  }
}
