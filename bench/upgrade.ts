import { join } from "node:path";
import { DiffTab } from "../e2e/pages/diff-tab.ts";
import type { BuiltApp } from "./browser.ts";
import { percentile, report } from "./figures.ts";
import { millisecondsUntil } from "./stopwatch.ts";

const RUNS = 5;

/** Times the verdict on an upgrade beside the opening of each version, in both directions. */
export async function benchUpgrade(built: BuiltApp, corpus: string): Promise<void> {
  const [old, next] = [join(corpus, "kyverno-previous"), join(corpus, "kyverno")];
  const directions = [
    { what: "kyverno: verdict on trying the new version", first: old, second: next },
    { what: "kyverno: verdict against the old version", first: next, second: old },
  ];
  const results = [];
  for (const { what, first, second } of directions) {
    const [openings, verdicts]: [number[], number[]] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      const app = await built.visit();
      const diff = new DiffTab(app);
      openings.push(
        await millisecondsUntil(app.page, { selector: "[aria-label=Output] article" }, () => app.pickFolder(first)),
      );
      await app.values.root.getByText("Essentials", { exact: true }).waitFor();
      await app.output.show("Diff");
      await diff.verdict.and(app.page.locator("[aria-busy=false]")).waitFor();
      const summary = "[aria-label=Verdict][aria-busy=false]:has(~ [aria-label='Changed resources'])";
      verdicts.push(await millisecondsUntil(app.page, { selector: summary }, () => diff.compareWithFolder(second)));
      await app.page.close();
    }
    results.push({ what, opening: percentile(openings, 0.5), verdict: percentile(verdicts, 0.5) });
  }
  const both = results.reduce((sum, { opening }) => sum + opening, 0);
  for (const { what, verdict } of results) {
    const figure = `${(verdict / both).toFixed(1)}x (${verdict.toFixed(0)} ms; opening both ${both.toFixed(0)})`;
    report(what, figure, "at most 2x opening both", verdict <= 2 * both);
  }
}
