import { ExportDialog } from "../../e2e/pages/export-dialog.ts";
import { WorkloadsTab } from "../../e2e/pages/workloads-tab.ts";
import type { BuiltApp } from "../browser.ts";
import { millisecondsFor } from "../figures.ts";
import { millisecondsUntil } from "../stopwatch.ts";
import type { Subject, Times } from "./subject.ts";

const PATIENCE_MILLISECONDS = 120_000;
const TYPED = "typed-here";

/** One visit, in the order of a user's work. Each job is timed the first time, so it pays for loading its code. */
export async function timePage(built: BuiltApp, { folder, field }: Subject): Promise<Times> {
  const app = await built.visit();
  const { page } = app;
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const times: Times = new Map();
  const time = async (job: string, action: () => Promise<unknown>, selector: string, text?: string) =>
    times.set(job, await millisecondsUntil(page, { selector, text }, action));

  await time("open, to the cards", () => app.pickFolder(folder), "[aria-label=Output] article");
  const opened = performance.now() - times.get("open, to the cards")!;
  await millisecondsUntil(page, { selector: "[aria-label=Values]", text: "Essentials" });
  times.set("open, to the whole form", performance.now() - opened);
  await time("check", () => app.problems(), "[aria-label=Details] footer", "Checked");
  await time("search", () => app.values.field(field), `[name="${field}"]`);
  await time("map", () => new WorkloadsTab(page).show("Map"), "[aria-label=Map] button");
  await app.output.show("Diff");
  await time("first edit, to the diff", () => app.values.control(field).fill(TYPED), "[data-change=added]", TYPED);
  const line = page.locator("[data-change=added]", { hasText: TYPED }).first();
  await time("trace a line", () => line.click(), "[aria-label=Explanation]", field.split(".").at(-1));
  await time("share", () => app.button("Share").click(), "[role=dialog] button:enabled", "Download as a file");
  await page.keyboard.press("Escape");

  times.set("export: Rendered YAML", await millisecondsFor(() => app.downloadBytes("Rendered YAML")));
  const dialog = new ExportDialog(app);
  await time("export dialog", () => dialog.open(), "[role=dialog] [aria-label=Preview]");
  for (const format of await dialog.root.getByRole("radiogroup", { name: "Format" }).getByRole("radio").all()) {
    const name = await format.innerText();
    if (name.startsWith("Patch")) continue;
    times.set(`export: ${name}`, await millisecondsFor(() => format.click().then(() => dialog.download())));
  }
  await page.close();
  return times;
}
