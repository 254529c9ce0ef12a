import { FilesTab } from "../e2e/pages/files-tab.ts";
import type { CorpusChart } from "../scripts/corpus.ts";
import type { BuiltApp } from "./browser.ts";
import { percentile, report } from "./figures.ts";
import { helmMilliseconds } from "./typing.ts";

const KEYS = 30;
const PAUSE_BETWEEN_KEYS = 80;

/** By chart, a label that a helper puts on nearly every resource. */
const LABELS = new Map([["kube-prometheus-stack", "app.kubernetes.io/managed-by"]]);

/** Runs in the page. From the next key going down until the frame that shows `text` in the output has been drawn. */
const timeUntilShown = (text: string) =>
  new Promise<number>((resolve) => {
    const output = document.querySelector("[aria-label=Output]")!;
    const look = (pressedAt: number) => {
      if (output.textContent.includes(text)) setTimeout(() => resolve(performance.now() - pressedAt));
      else requestAnimationFrame(() => look(pressedAt));
    };
    addEventListener("keydown", ({ timeStamp }) => look(timeStamp), { capture: true, once: true });
  });

/** Types in a named template, and times each key until the output beside it shows the change. */
export async function benchFiles(built: BuiltApp, chart: CorpusChart): Promise<void> {
  const label = LABELS.get(chart.name);
  if (!label) return;
  const helm = await helmMilliseconds(chart);
  const app = await built.visit();
  const { page } = app;
  await app.pickFolder(chart.folder);
  await app.values.root.getByText("Essentials", { exact: true }).waitFor();
  const files = new FilesTab(page);
  await files.show();
  await files.open("templates/_helpers.tpl");
  await files.goAfter(label);
  await files.output.locator("[aria-current]").first().waitFor();

  const latencies: number[] = [];
  for (let typed = "z"; typed.length <= KEYS; typed += "z") {
    const timing = await page.evaluateHandle(
      `({ shown: (${timeUntilShown.toString()})(${JSON.stringify(`${label}${typed}:`)}) })`,
    );
    await page.keyboard.press("z");
    latencies.push(await timing.evaluate((watched) => (watched as { shown: Promise<number> }).shown));
    await page.waitForTimeout(PAUSE_BETWEEN_KEYS);
  }
  const slow = percentile(latencies, 0.95);
  const figure = `${(helm / slow).toFixed(1)}x (${slow.toFixed(0)} ms, median ${percentile(latencies, 0.5).toFixed(0)}; Helm ${helm.toFixed(0)})`;
  report(`${chart.name}: key in a helper, 95th percentile`, figure, "faster than Helm", slow < helm);
  await page.close();
}
