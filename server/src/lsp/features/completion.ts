import { type CompletionItem, CompletionItemKind } from 'vscode-languageserver/node';
import type { EntitySummary } from '../../../../shared/src/annotation';
import { addressOf, escapeMarkdown } from '../../formats/addresses';
import { blockAt } from '../../formats/markdown-links/analysed-text';
import { LinkWriter } from '../../formats/markdown-links/link-writer';
import { BARRIER } from '../../text/marks';
import { foldName } from '../../text/tokens';
import { isEntity, oneLine } from '../mentions';
import type { Snapshot } from '../open-document';
import { rangeOf } from '../positions';
import type { Feature } from '../server';

const MOST_ITEMS = 20;
/** An open bracket and the words after it, but not an image, a wikilink, a footnote, a reference or a task's box. */
const OPEN_BRACKET = /(?<![![\]\\])\[(?![\^@! ])([^[\]\r\n]{0,60})$/;
const TASK_BOX = /^[\s>]*(?:[-*+]|\d+[.)])\s+\[[xX]?$/;

/** The entities that the document names and that fit what is typed, and then the index's. */
async function offers({ analysis, annotator }: Snapshot, typed: string, from: number): Promise<EntitySummary[]> {
  const offered = new Map<string, EntitySummary>();
  const query = ` ${foldName(typed)}`;
  for (const mention of analysis.mentions.filter(isEntity)) {
    const { uri, label = '', description, start } = mention;
    if (uri && !offered.has(uri) && start !== from && ` ${foldName(label)}`.includes(query))
      offered.set(uri, { uri, label, description });
  }
  const found = await annotator.complete(typed, MOST_ITEMS);
  return [...offered.values(), ...found.filter(({ uri }) => !offered.has(uri))].slice(0, MOST_ITEMS);
}

export const completion: Feature = ({ connection, documents }) => {
  connection.onCompletion(async ({ textDocument, position }) => {
    // Editors ask at every word, and nearly always there is no bracket and so no need to analyse.
    const open = documents.all().find(({ text }) => text.uri === textDocument.uri);
    const line = open?.text.getText({ start: { line: position.line, character: 0 }, end: position }) ?? '';
    const typed = OPEN_BRACKET.exec(line.slice(-70))?.[1];
    if (open?.language !== 'markdown' || typed === undefined || TASK_BOX.test(line)) return null;
    const version = open.text.version;
    const snapshot = await documents.active(textDocument.uri);
    if (snapshot?.version !== version) return null;

    const { text, analysis, setup } = snapshot;
    const cursor = text.offsetAt(position);
    const start = cursor - typed.length - 1;
    const rest = analysis.text.slice(cursor, cursor + 200);
    const block = blockAt(analysis.prose, start);
    if (!block || block.kind === 'html' || block.text[start - block.start] === BARRIER) return null;
    if (/^[^[\]\r\n]*\][([:]/.test(rest)) return null;
    const range = rangeOf(text, { start, end: rest.startsWith(']') ? cursor + 1 : cursor });
    const items = (await offers(snapshot, typed, start + 1)).flatMap(
      ({ uri, label, description }, i): CompletionItem[] => {
        const address = addressOf(uri, setup.linkOptions);
        if (address === undefined) return [];
        const writer = new LinkWriter(analysis, setup.linkOptions.style);
        const newText = writer.link(escapeMarkdown(oneLine(label.replace(/ \(.*\)$/, ''), 200)), address);
        return [
          {
            label: oneLine(label),
            kind: CompletionItemKind.Reference,
            detail: description && oneLine(description, 200),
            sortText: String(i).padStart(2, '0'),
            filterText: `[${typed}`,
            textEdit: { range, newText },
            additionalTextEdits: writer
              .definitions()
              .map((edit) => ({ range: rangeOf(text, edit), newText: edit.text })),
          },
        ];
      },
    );
    return { isIncomplete: true, items };
  });
  return { completionProvider: { triggerCharacters: ['['] } };
};
