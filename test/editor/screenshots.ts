// Takes the pictures in docs/images, from the packaged extension.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../../shared/src/package-root';
import { startWorkbench } from './code-server';
import { clickOn, hoverOn, listItem, marked, openActions, runCommand } from './gestures';

const settings = {
  'workbench.colorTheme': 'Dark Modern',
  'editor.minimap.enabled': false,
  'editor.lightbulb.enabled': 'off',
  'editor.hover.above': false,
  'breadcrumbs.enabled': false,
};

async function main() {
  const folder = join(mkdtempSync(join(tmpdir(), 'adel-')), 'notes');
  cpSync(packagePath('examples'), folder, { recursive: true });
  const { page, open, close } = await startWorkbench({ settings });
  const take = async (name: string) => {
    await page.waitForTimeout(2000);
    // The walkthrough's pictures count towards the size of the VSIX.
    await page.screenshot({ path: packagePath(`docs/images/${name}.png`), scale: name === 'hover' ? 'device' : 'css' });
    await page.keyboard.press('Escape');
  };
  await open(folder, { openFile: join(folder, 'notes.md') });
  await marked(page);
  await page.keyboard.press('Control+b');
  await page.waitForTimeout(2000);
  await hoverOn(page, 'Queen');
  await take('hover');

  await openActions(page, 'Siemens');
  await take('actions');

  await clickOn(page, 'Python');
  await runCommand(page, 'ADEL: Choose another entity');
  await listItem(page, 'current').waitFor();
  await page.mouse.move(600, 500);
  await take('choose');

  await runCommand(page, 'ADEL: Choose index');
  await listItem(page, 'glossary.csv').click();
  await take('index');

  await runCommand(page, 'Preferences: Toggle between Light/Dark Themes');
  await runCommand(page, 'ADEL: Annotate document');
  await page.getByRole('treeitem', { name: 'Lisbon' }).first().click();
  await take('entities');
  await close();
  rmSync(join(folder, '..'), { recursive: true });
}

void main();
