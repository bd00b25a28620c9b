// Runs inside VS Code's extension host, on the desktop or in code-server, in a copy of the examples.
import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';

const { commands, languages, window, workspace } = vscode;
const DBR = 'http://dbpedia.org/resource/';

const pathOf = (name: string) => join(workspace.workspaceFolders![0].uri.fsPath, name);
const active = () => window.activeTextEditor!.document;
const set = (key: string, value: unknown) => workspace.getConfiguration('adel').update(key, value);
const diagnostics = () => languages.getDiagnostics(active().uri).filter(({ source }) => source === 'adel');
const markedNames = () => diagnostics().map(({ range }) => active().getText(range));
const positionOf = (word: string) => active().positionAt(active().getText().indexOf(word));

/** Repeats a check until it passes, or gives its last failure. */
async function eventually(check: () => unknown) {
  for (const deadline = Date.now() + 30_000; ; await setTimeout(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

const marks = (...names: string[]) => eventually(() => assert.deepEqual(markedNames(), names));

async function open(name: string, text?: string) {
  if (text !== undefined) writeFileSync(pathOf(name), text);
  await window.showTextDocument(vscode.Uri.file(pathOf(name)));
}

async function append(text: string) {
  await window.activeTextEditor!.edit((edit) => edit.insert(active().positionAt(active().getText().length), text));
}

function moveTo(word: string) {
  window.activeTextEditor!.selection = new vscode.Selection(positionOf(word), positionOf(word));
}

async function hoverOn(word: string) {
  const hovers = await commands.executeCommand<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    active().uri,
    positionOf(word),
  );
  return hovers.flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value)).join('\n');
}

function actionsOn(word: string) {
  const range = new vscode.Range(positionOf(word), positionOf(word));
  return commands.executeCommand<vscode.CodeAction[]>('vscode.executeCodeActionProvider', active().uri, range);
}

async function runAction(word: string, title: string) {
  const { command } = (await actionsOn(word)).find((action) => action.title === title)!;
  await commands.executeCommand(command!.command, ...command!.arguments!);
}

const TESTS: Record<string, () => Promise<void>> = {
  async 'marks the example with hints, and has a hover'() {
    await open('notes.md');
    await eventually(() => assert.ok(markedNames().includes('Ada Lovelace')));
    assert.ok(diagnostics().every(({ severity }) => severity === vscode.DiagnosticSeverity.Hint));
    assert.ok((await hoverOn('Ada Lovelace')).includes(`[DBpedia](${DBR}Ada_Lovelace)`));
  },

  async 'registers every command of the manifest'() {
    const manifest = vscode.extensions.getExtension('adel.adel-linker')!.packageJSON;
    const registered = await commands.getCommands();
    for (const { command } of manifest.contributes.commands) assert.ok(registered.includes(command), command);
  },

  async 'follows the edits of an untitled plain text'() {
    await window.showTextDocument(await workspace.openTextDocument({ language: 'plaintext', content: 'We saw Oslo.' }));
    await marks('Oslo');
    await append(' Then we flew to Helsinki.');
    await marks('Oslo', 'Helsinki');
    moveTo('Helsinki');
    await commands.executeCommand('adel.copyUri');
    assert.equal(await vscode.env.clipboard.readText(), `${DBR}Helsinki`);
  },

  async 'links a name, and removes the link'() {
    await open('link.md', 'We flew to Lisbon.\r\n');
    await marks('Lisbon');
    moveTo('Lisbon');
    await commands.executeCommand('adel.link');
    assert.equal(active().getText(), `We flew to [Lisbon](${DBR}Lisbon).\r\n`);
    moveTo('Lisbon');
    await commands.executeCommand('adel.removeLink');
    assert.equal(active().getText(), 'We flew to Lisbon.\r\n');
  },

  async 'links all names in one step that can be undone'() {
    const text = 'Paris is in France.\n';
    await set('linkTarget', 'wikipedia');
    await open('all.md', text);
    await marks('Paris', 'France');
    await commands.executeCommand('adel.linkAllMentions');
    const wiki = 'https://en.wikipedia.org/wiki/';
    assert.equal(active().getText(), `[Paris](${wiki}Paris) is in [France](${wiki}France).\n`);
    await commands.executeCommand('undo');
    await eventually(() => assert.equal(active().getText(), text));
    await set('linkTarget', undefined);
  },

  async 'keeps a choice over a restart, and undoes it'() {
    await open('choice.md', 'We flew from Dublin to Kenya.\n');
    await marks('Dublin', 'Kenya');
    await runAction('Kenya', 'Not an entity (this workspace)');
    await marks('Dublin');
    assert.match(readFileSync(pathOf('.adel/choices.json'), 'utf8'), /"Kenya"/);
    await commands.executeCommand('adel.restartServer');
    await marks('Dublin');
    await runAction('Kenya', 'Undo my choice for “Kenya”');
    await marks('Dublin', 'Kenya');
  },

  async 'checks the choices file against its schema'() {
    await open('.adel/choices.json', '{ "formatVersion": 1, "choices": [], "surplus": 1 }');
    await eventually(() => assert.match(languages.getDiagnostics(active().uri)[0].message, /surplus/));
    rmSync(pathOf('.adel/choices.json'));
  },

  async 'builds an index, and changes to it without a restart'() {
    await open('handbook.md');
    await eventually(() => assert.ok(markedNames().includes('Lisbon')));
    await commands.executeCommand('adel.buildIndex', { name: 'team', sources: [pathOf('glossary.csv')] });
    await set('index', ['starter', 'team']);
    await eventually(async () => assert.match(await hoverOn('Mercury'), /Our billing service/));
    await set('index', undefined);
  },

  async 'annotates on request when adel.run is manual'() {
    await open('manual.md', 'We flew to Vienna.\n');
    await marks('Vienna');
    await set('run', 'manual');
    await marks();
    await commands.executeCommand('adel.annotateDocument');
    await marks('Vienna');
    await set('run', undefined);
  },

  async 'hides and shows the marks'() {
    await open('hidden.md', 'We flew to Cairo.\n');
    await marks('Cairo');
    await commands.executeCommand('adel.toggleMarks');
    await marks();
    assert.match(await hoverOn('Cairo'), /\*\*Cairo\*\*/);
    await commands.executeCommand('adel.toggleMarks');
    await marks('Cairo');
  },

  async 'exports the document'() {
    await open('export.md', 'We flew to Tokyo.\n');
    await commands.executeCommand('adel.exportDocument', { format: 'jsonl', target: pathOf('export.jsonl') });
    assert.equal(JSON.parse(readFileSync(pathOf('export.jsonl'), 'utf8')).mentions[0].uri, `${DBR}Tokyo`);
  },
};

export async function run() {
  const failures: string[] = [];
  for (const [name, test] of Object.entries(TESTS)) {
    await test().then(
      () => console.log(`passed: ${name}`),
      (error) => failures.push(`failed: ${name}\n${error.stack}`),
    );
  }
  if (failures.length > 0) throw new Error(failures.join('\n\n'));
}
