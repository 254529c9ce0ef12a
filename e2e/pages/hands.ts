import { expect, type Locator, type Page } from "@playwright/test";

/** One of the two ways to work the page. */
export interface Hands {
  /** Presses a button, a switch, a tab or an item of an open menu. */
  press(control: Locator): Promise<void>;
  /** Replaces the text of a box. */
  type(box: Locator, text: string): Promise<void>;
}

const MOST_STOPS = 80;

async function replaceText(page: Page, text: string): Promise<void> {
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export const mouse = (page: Page): Hands => ({
  press: (control) => control.click(),
  type: (box, text) => box.click().then(() => replaceText(page, text)),
});

/** Runs in the page. The key that leads towards a control, unless it has the focus. */
function keyTowards(control: Element): string | undefined {
  const focused = document.activeElement!;
  if (focused === control) return undefined;
  if (control.closest("[role=menu]")) return "ArrowDown";
  if (control.closest("[role=tablist]")?.contains(focused)) return "ArrowRight";
  return focused.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
}

export function keyboard(page: Page): Hands {
  async function reach(control: Locator): Promise<void> {
    await expect(control).toBeVisible();
    const element = (await control.elementHandle())!;
    for (let stops = 0; stops < MOST_STOPS; stops++) {
      const key = await element.evaluate(keyTowards);
      if (!key) break;
      await page.keyboard.press(key);
      // Menus and tabs move the focus in a later task.
      if (key.startsWith("Arrow")) await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    await expect(control).toBeFocused();
  }
  return {
    async press(control) {
      await reach(control);
      await page.keyboard.press((await control.getAttribute("role")) === "switch" ? "Space" : "Enter");
    },
    type: (box, text) => reach(box).then(() => replaceText(page, text)),
  };
}
