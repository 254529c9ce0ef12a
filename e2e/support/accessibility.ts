import { expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";

declare const window: { axe?: typeof axe };

async function seriousFaults(root: Locator, options: axe.RunOptions): Promise<string[]> {
  return root.evaluate(async (element, given) => {
    const { violations } = await window.axe!.run(element, { ...given, resultTypes: ["violations"] });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  }, options);
}

/** Runs axe on a page or, sooner, on a part of it, in both themes. The page must follow the system's theme. */
export async function expectAccessible(target: Page | Locator): Promise<void> {
  const [page, root] = "goto" in target ? [target, target.locator("html")] : [target.page(), target];
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);

  const theme = page.locator("html");
  const first = (await theme.getAttribute("data-theme")) === "dark" ? "dark" : "light";
  const second = first === "dark" ? "light" : "dark";
  expect.soft(await seriousFaults(root, {}), `axe, ${first} theme`).toEqual([]);

  await page.emulateMedia({ colorScheme: second });
  await expect(theme).toHaveAttribute("data-theme", second);
  const runOnly = ["color-contrast", "link-in-text-block"];
  expect.soft(await seriousFaults(root, { runOnly }), `axe, ${second} theme`).toEqual([]);
  await page.emulateMedia({ colorScheme: first });
}
