// What a user does with the mouse and the keyboard.
import type { Locator, Page } from 'playwright-core';

/** Waits until the active document is marked. */
export async function marked(page: Page): Promise<void> {
  await page.locator('.view-overlays [class*="TextEditorDecorationType"]').first().waitFor({ state: 'attached' });
}

/** Moves the pointer onto the first place in the editor that shows a word. */
export async function pointAt(page: Page, word: string): Promise<void> {
  const [x, y] = await page
    .locator('.editor-instance .view-lines')
    .first()
    .evaluate((lines, wanted) => {
      const walker = document.createTreeWalker(lines, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) {
        const at = walker.currentNode.textContent!.indexOf(wanted);
        if (at < 0) continue;
        const range = new Range();
        range.setStart(walker.currentNode, at);
        range.setEnd(walker.currentNode, at + wanted.length);
        const { x, y, width, height } = range.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      }
      throw new Error(`The editor does not show "${wanted}".`);
    }, word);
  await page.mouse.move(x, y, { steps: 3 });
}

export async function clickOn(page: Page, word: string, button: 'left' | 'right' = 'left'): Promise<void> {
  await pointAt(page, word);
  await page.mouse.down({ button });
  await page.mouse.up({ button });
}

export async function hoverOn(page: Page, word: string): Promise<Locator> {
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
