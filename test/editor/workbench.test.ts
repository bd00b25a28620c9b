import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { folderWith } from '../support/files';
import { startWorkbench, type Workbench } from './code-server';
import { clickOn, hoverOn, listItem, marked, openActions, runCommand } from './gestures';

// One sitting with the mouse and the keyboard, in a workspace that is not trusted. Each step builds on the last.

const LABEL = '<http://www.w3.org/2000/01/rdf-schema#label>';
let workbench: Workbench;
let folder: string;

const shownText = async () => (await workbench.page.locator('.view-lines').first().innerText()).replace(/\s+/g, ' ');
const notice = (text: string) => workbench.page.locator('.notification-toast', { hasText: text });

beforeAll(async () => {
  folder = folderWith({
    'note.md': 'We flew from Dublin to Lisbon. We had roast turkey there.\n\n',
    'big.nt': Array.from({ length: 600_000 }, (_, i) => `<http://e.org/${i}> ${LABEL} "Thing ${i}" .\n`).join(''),
    '.vscode/settings.json': JSON.stringify({ 'adel.index': ['starter', '../outside.csv'] }),
  });
  workbench = await startWorkbench({ askTrust: true });
  await workbench.open(folder, { openFile: join(folder, 'note.md') });
});
afterAll(() => workbench.close());

it('refuses a path outside the workspace, and shows a hover', async () => {
  await marked(workbench.page);
  await workbench.page.locator('.statusbar-item [aria-label*="is not used until you trust this workspace"]').waitFor();
  expect(await (await hoverOn(workbench.page, 'Lisbon')).innerText()).toMatch(/Lisbon.*Portugal.*DBpedia/s);
});

it('links a name with one key', async () => {
  await clickOn(workbench.page, 'Dublin');
  await workbench.page.keyboard.press('Shift+Alt+L');
  await expect.poll(shownText).toContain('[Dublin](http://dbpedia.org/resource/Dublin)');
});

it('searches for a word in lower case, and links it', async () => {
  const { page } = workbench;
  await clickOn(page, 'turkey');
  await page.keyboard.press('Shift+Alt+L');
  await listItem(page, 'Turkey').click();
  await expect.poll(shownText).toContain('[turkey](http://dbpedia.org/resource/');
});

it('completes a name after a bracket', async () => {
  const { page } = workbench;
  await clickOn(page, 'flew');
  await page.keyboard.press('Control+End');
  await page.keyboard.type('[');
  await page.locator('.suggest-widget.visible').waitFor();
  await page.keyboard.type('helsin', { delay: 150 });
  await page.locator('.suggest-widget .monaco-list-row', { hasText: 'Helsinki' }).first().click();
  await expect.poll(shownText).toMatch(/\[Helsinki\]\(http:\/\/dbpedia.org\/resource\/Helsinki\) ?$/);
});

it('saves a choice from the light bulb', async () => {
  const { page } = workbench;
  await openActions(page, 'Lisbon');
  await page.getByText('Not an entity (this workspace)').click({ force: true });
  await expect.poll(() => readFileSync(join(folder, '.adel/choices.json'), 'utf8')).toContain('Lisbon');
});

it("shows a build's progress, and cancels it", async () => {
  const { page } = workbench;
  await runCommand(page, 'ADEL: Build index');
  await listItem(page, 'Files…').click();
  await listItem(page, 'big.nt').click();
  await page.getByText('A name for the index').waitFor();
  await page.keyboard.press('Enter');
  await notice('%').getByRole('button', { name: 'Cancel' }).click();
  await runCommand(page, 'ADEL: Choose index');
  await listItem(page, 'starter').waitFor();
  expect(await listItem(page, 'big').count()).toBe(0);
  await page.keyboard.press('Escape');
});

it('restarts a server that has crashed', async () => {
  const { page, home } = workbench;
  const servers = () => execFileSync('pgrep', ['-f', `${home}/.*dist/server.mjs`], { encoding: 'utf8' });
  const crashed = servers();
  process.kill(Number(crashed), 'SIGKILL');
  await expect.poll(servers).not.toBe(crashed);
  await marked(page);
  expect(await (await hoverOn(page, 'Dublin')).innerText()).toContain('Ireland');
});
