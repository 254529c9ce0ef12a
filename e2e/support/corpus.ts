import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { hasHelm, runHelm } from "../../scripts/helm/binary.ts";
import { withFiles } from "../../scripts/helm/scratch.ts";
import type { App } from "../pages/app.ts";
import { ROOT } from "./environment.ts";
import { expect, test } from "./test.ts";

const CORPUS = resolve(ROOT, process.env.CORPUS ?? "../shared/corpus/helm");
/** Go favours one order of a map about 7 times in 8, so it takes many runs to see another. */
const HELM_RUNS = 40;

/** Opens a real chart and gives its folder. The test is skipped where the chart or Helm is not at hand. */
export async function openCorpusChart(app: App, name: string): Promise<string> {
  const folder = resolve(CORPUS, name);
  test.skip(!existsSync(folder) || !hasHelm(4), "needs real charts and Helm");
  await app.pickFolder(folder);
  await expect(app.button("Export")).toBeVisible();
  return folder;
}

const resourcesOf = (manifest: string): string[][] =>
  manifest.split(/^---\n(?=# Source: )/m).map((each) => each.split("\n"));

/** The resources of `manifest`, without what varies among Helm's `runs`: generated lines, and perhaps the order. */
function comparable(manifest: string, runs: readonly string[]): string[] {
  const printed = runs.map((run) => new Set(run.split("\n")));
  const steadyPart = (text: string) =>
    resourcesOf(text).map((lines) =>
      lines.map((line) => (printed.every((run) => run.has(line)) ? line : "(generated)")),
    );
  const shuffles = new Set(runs.map((run) => JSON.stringify(steadyPart(run)))).size > 1;
  // A file's closing blank lines go with whichever resource comes last.
  const resources: string[] = steadyPart(manifest).map((lines) =>
    (shuffles ? lines.filter(Boolean).toSorted() : lines).join("\n"),
  );
  return shuffles ? resources.toSorted() : resources;
}

/** Exports the values and the output, and checks that Helm renders the one to the other. */
export async function expectHelmToAgree(app: App, folder: string): Promise<{ manifest: string; values: string }> {
  const [manifest, values] = [await app.download("Rendered YAML"), await app.download("Values file")];
  const runs: string[] = [];
  await withFiles([["values.yaml", values]], async (scratch) => {
    do {
      const { stdout, stderr, failed } = await runHelm(4, ["template", folder, "-f", "values.yaml"], scratch);
      expect(failed, stderr).toBe(false);
      runs.push(stdout);
    } while (runs.length < HELM_RUNS && comparable(manifest, runs).join() !== comparable(runs[0]!, runs).join());
  });
  expect(comparable(manifest, runs)).toEqual(comparable(runs[0]!, runs));
  return { manifest, values };
}
