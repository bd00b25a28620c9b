// Times the language server as an editor meets it, on the starter. Run `npm run build` first.
//   tsx bench/editor.ts [start | edit | workspace | hour]...
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readMarkedFolder } from '../scripts/training/marked-text';
import { Random } from '../server/src/learning/random';
import { packagePath } from '../shared/src/package-root';
import { LspClient, type Tab } from '../test/support/lsp-client';
import { readmes } from './corpora';
import { median } from './median';

/** At 60 words a minute. */
const KEYS_AN_HOUR = 18_000;
const SENTENCE = 'Then we met Ada Lovelace in Lisbon. ';

const DOCUMENTS = new Random(1).shuffle(readMarkedFolder(packagePath('server/data/training')).map(({ text }) => text));
const ms = (time: number): string => `${time.toFixed(time < 100 ? 1 : 0)} ms`;

/** Distinct documents, joined. */
function textOf(words: number, documents: readonly string[] = DOCUMENTS): string {
  const parts: string[] = [];
  for (let count = 0; count < words; count += parts[parts.length - 1].split(/\s+/).length)
    parts.push(documents[parts.length]);
  return parts.join('\n\n');
}

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function memoryOf({ process: { pid } }: LspClient): string {
  return `${Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`], { encoding: 'utf8' })) / 1000)} MB`;
}

async function withServer(folder: string, work: (editor: LspClient) => Promise<unknown>): Promise<void> {
  const editor = await new LspClient({ folders: { [folder]: {} } }).start();
  await work(editor).finally(() => editor.stop());
}

/** Types a sentence at the start of a paragraph, and gives the time from each key to a hover on it. */
async function typeSentence(tab: Tab, random: Random, sentence: string): Promise<{ at: number; times: number[] }> {
  const at = tab.text.lastIndexOf('\n\n', tab.text.length * (0.05 + 0.95 * random.next())) + 2;
  const times: number[] = [];
  for (let i = 0; i < sentence.length; i++) {
    const begun = performance.now();
    tab.type(sentence[i], at + i);
    await tab.hover(at + i);
    times.push(performance.now() - begun);
  }
  return { at, times };
}

async function start(folder: string): Promise<void> {
  const text = readFileSync(packagePath('examples/notes.md'), 'utf8');
  const [times, bare]: number[][] = [[], []];
  for (let round = 0; round < 11; round++) {
    bare.push(await timed(() => execFileSync(process.execPath, ['-e', ''])));
    const begun = performance.now();
    await withServer(folder, async (editor) => {
      await editor.open('notes.md', text).diagnostics();
      times.push(performance.now() - begun);
      if (round === 0) console.log(`Memory with one note: ${memoryOf(editor)}`);
    });
  }
  console.log(`Start to first diagnostics: ${ms(median(times))} (an empty Node process: ${ms(median(bare))})`);
}

async function edit(folder: string): Promise<void> {
  // The notes were used in tuning, and the READMEs were not. Short ones keep a text near its size.
  const kinds = { notes: DOCUMENTS, READMEs: readmes().filter(({ length }) => length < 20_000) };
  const runs = Object.entries(kinds).flatMap(([kind, texts]) =>
    [10_000, 100_000].map((words) => ({ kind, texts, words })),
  );
  for (const { kind, texts, words } of runs) {
    await withServer(folder, async (editor) => {
      const [text, random, times] = [textOf(words, texts), new Random(2), [] as number[]];
      const tab = editor.open('long.md', text);
      const first = await timed(() => tab.diagnostics());
      for (let round = 0; round < 15; round++) {
        times.push(...(await typeSentence(tab, random, SENTENCE)).times);
        await tab.diagnostics();
      }
      const memory = memoryOf(editor);
      const full: number[] = [];
      for (let round = 0; round < 5; round++) full.push(await timed(() => editor.open('again.md', text).hover(0)));
      const p95 = times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.95)];
      console.log(`${words.toLocaleString('en')} words of ${kind}: first diagnostics ${ms(first)}, memory ${memory}`);
      console.log(`  Edit to hover: median ${ms(median(times))}, 95th percentile ${ms(p95)}`);
      console.log(`  A full run: ${ms(median(full))}, or ${Math.round(median(full) / median(times))} times the median`);
    });
  }
}

async function workspace(folder: string): Promise<void> {
  const times: number[] = [];
  for (const files of [300, 3000]) {
    const root = join(folder, `${files}`);
    mkdirSync(root);
    for (let i = 0; i < files; i++) writeFileSync(join(root, `${i}.md`), DOCUMENTS[i % 300]);
    await withServer(root, async (editor) => {
      await editor.open('0.md', DOCUMENTS[0]).diagnostics();
      const list = (): Promise<number> => timed(() => editor.request('adel/entities', { scope: 'workspace' }));
      const [first, again] = [await list(), await list()];
      console.log(`Entities of ${files} files: ${ms(first)}, then ${ms(again)}; memory ${memoryOf(editor)}`);
      times.push(first);
    });
  }
  console.log(`  Ten times the files take ${(times[1] / times[0]).toFixed(1)} times as long.`);
}

/** Types new sentences into 10,000 words and deletes each again, so that the document keeps its size. */
async function hour(folder: string): Promise<void> {
  const sentences = DOCUMENTS.toReversed().flatMap((text) => text.match(/^[A-Z][\w ,]{30,120}\. /gm) ?? []);
  await withServer(folder, async (editor) => {
    const [tab, random, memory] = [editor.open('long.md', textOf(10_000)), new Random(3), [] as string[]];
    for (let keys = 0, next = 0; memory.length < 6; next++) {
      const sentence = sentences[next % sentences.length];
      const { at } = await typeSentence(tab, random, sentence);
      await editor.request('adel/annotate', { uri: tab.uri });
      tab.edit(tab.rangeOf(at, sentence.length), '');
      keys += sentence.length;
      if (keys < (KEYS_AN_HOUR / 6) * (memory.length + 1)) continue;
      await sleep(500);
      memory.push(memoryOf(editor));
    }
    console.log(`Memory after each ten minutes' worth of typing: ${memory.join(', ')}`);
  });
}

async function main(names: string[]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'adel-bench-'));
  try {
    for (const [name, run] of Object.entries({ start, edit, workspace, hour }))
      if (names.length === 0 || names.includes(name)) await run(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

void main(process.argv.slice(2));
