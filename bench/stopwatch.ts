import type { Page } from "@playwright/test";

declare global {
  var shownAfter: Promise<number>;
}

/** What the page should come to show. */
export interface Sight {
  selector: string;
  text?: string;
}

/** Runs in the page. */
function watch({ selector, text = "" }: Sight): void {
  globalThis.shownAfter = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${selector} did not come to show "${text}"`)), 60_000);
    let actedAt = performance.now();
    const act = () => (actedAt = performance.now());
    for (const type of ["pointerdown", "input"]) addEventListener(type, act, true);
    // The page never attaches its file inputs, so their events reach no other listener.
    HTMLInputElement.prototype.click = function () {
      this.addEventListener("input", act);
      HTMLElement.prototype.click.call(this);
    };
    const isShown = () => [...document.querySelectorAll(selector)].some((each) => each.textContent.includes(text));
    const look = () => (isShown() ? resolve(performance.now() - actedAt) : requestAnimationFrame(look));
    look();
  });
}

/** From the last click, input or choice of files in `action` until a frame has the sight. The driver's delays stay out. */
export async function millisecondsUntil(page: Page, sight: Sight, action?: () => Promise<unknown>): Promise<number> {
  await page.evaluate(watch, sight);
  await action?.();
  return page.evaluate(() => shownAfter);
}
