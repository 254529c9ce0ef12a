// Edits real charts in the built page, and compares what it exports with Helm: npm run check:page -- CHARTS_FOLDER
import { join } from "node:path";
import { withBuiltApp } from "../bench/browser.ts";
import { runHelm } from "./helm/binary.ts";
import { withFiles } from "./helm/scratch.ts";

const EDITS: Record<string, { tag: string; toggle: string }> = {
  "istio-operator": { tag: "operator.image.tag", toggle: "prometheusMetrics.enabled" },
  kueue: { tag: "controllerManager.manager.image.tag", toggle: "enablePrometheus" },
  "ric-infrastructure": { tag: "kong.image.tag", toggle: "kong.serviceMonitor.enabled" },
  kyverno: { tag: "admissionController.container.image.tag", toggle: "grafana.enabled" },
  "kube-prometheus-stack": { tag: "prometheusOperator.image.tag", toggle: "alertmanager.ingress.enabled" },
};
const HELM_RUNS = 6;

const linesOf = (manifest: string): string[] => manifest.split("\n");

/** The lines that every run of Helm prints, and how often. The others hold what it generates at random. */
function steadyLines(runs: readonly string[]): string[] {
  const sets = runs.map((run) => new Set(linesOf(run)));
  return linesOf(runs[0]!).filter((line) => sets.every((set) => set.has(line)));
}

await withBuiltApp(async (built) => {
  for (const [name, { tag, toggle }] of Object.entries(EDITS)) {
    const folder = join(process.cwd(), process.argv[2]!, name);
    const app = await built.visit();
    await app.pickFolder(folder);
    await app.values.set(tag, "v9.8.7");
    await (await app.values.field(toggle)).click();
    const [ours, values] = [await app.download("Rendered YAML"), await app.download("Values file")];
    await app.page.close();

    const runs: string[] = [];
    await withFiles([["values.yaml", values]], async (scratch) => {
      while (runs.length < HELM_RUNS)
        runs.push((await runHelm(4, ["template", folder, "-f", "values.yaml"], scratch)).stdout);
    });
    const steady = steadyLines(runs);
    const known = new Set(steady);
    const generated = linesOf(runs[0]!).length - steady.length;
    // Helm's order is random where a chart ranges over `keys`.
    const inOrder = (lines: string[]) =>
      new Set(runs.map((run) => steadyLines([run, ...runs]).join("\n"))).size > 1 ? lines.toSorted() : lines;
    const isEqual =
      ours.includes("v9.8.7") &&
      linesOf(ours).length === linesOf(runs[0]!).length &&
      inOrder(linesOf(ours).filter((line) => known.has(line))).join("\n") === inOrder(steady).join("\n");
    console.log(
      `${isEqual ? "equal  " : "DIFFERS"} ${name}: ${steady.length} lines, and ${generated} generated ones; ${JSON.stringify(values)}`,
    );
    if (!isEqual) process.exitCode = 1;
  }
});
