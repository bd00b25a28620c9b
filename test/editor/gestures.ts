// What a user does with the mouse and the keyboard.
import type { Locator, Page } from 'playwright-core';

/** Waits until the active document is marked. */
export async function marked(page: Page): Promise<void> {
  await page
    .locator('.view-overlays [class*="TextEditorDecorationType"]')
    .first()
    .waitFor({ state: 'attached', timeout: 180_000 });
}

/** Moves the pointer onto a word's last letter. On its first two, VS Code would add the hint's own line to a hover. */
async function pointAt(page: Page, word: string): Promise<void> {
  const [x, y] = await page
    .locator('.editor-instance .view-lines')
    .first()
    .evaluate((lines, wanted) => {
      const walker = document.createTreeWalker(lines, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) {
        const at = walker.currentNode.textContent!.indexOf(wanted);
        if (at < 0) continue;
        const range = new Range();
        range.setStart(walker.currentNode, at + wanted.length - 1);
        range.setEnd(walker.currentNode, at + wanted.length);
        const { x, y, width, height } = range.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      }
      throw new Error(`The editor does not show "${wanted}".`);
    }, word);
  await page.mouse.move(x, y, { steps: 3 });
}

export async function clickOn(page: Page, word: string, button: 'left' | 'right' = 'left'): Promise<void> {
  await page.keyboard.press('Escape');
  await pointAt(page, word);
  await page.mouse.down({ button });
  await page.mouse.up({ button });
}

/** VS Code drops the request for the menu if the marks or the cursor change meanwhile, so a user would press again. */
export async function openActions(page: Page, word: string): Promise<void> {
  const menu = page.locator('.action-widget').first();
  for (let tries = 0; tries < 10 && !(await menu.isVisible()); tries++) {
    await clickOn(page, word);
    await page.keyboard.press('Control+.');
    await menu.waitFor({ timeout: 6000 }).catch(() => undefined);
  }
}

export async function hoverOn(page: Page, word: string): Promise<Locator> {
  await page.mouse.move(0, 0);
  await pointAt(page, word);
  const card = page.locator('.monaco-hover:visible', { hasText: '·' });
  await card.waitFor();
  return card;
}

export function listItem(page: Page, text: string): Locator {
  return page.locator('.quick-input-list .monaco-list-row:visible', { hasText: text }).first();
}

export async function runCommand(page: Page, title: string): Promise<void> {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${title}`);
  await listItem(page, title).click();
}
