import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readChart } from "../src/cli/read-chart.ts";
import { type FileMap, Renderer } from "../src/engine/index.ts";

export interface CorpusChart {
  name: string;
  files: FileMap;
  /** No file if the chart's defaults render, or else the first of its `ci/` files that does. */
  workingValues: string[];
}

/** The charts in a folder of charts that render. */
export async function chartsIn(folder: string, only: RegExp): Promise<CorpusChart[]> {
  const charts: CorpusChart[] = [];
  for (const name of readdirSync(folder).sort()) {
    if (!only.test(name) || !existsSync(join(folder, name, "Chart.yaml"))) continue;
    const { files } = await readChart(join(folder, name));
    const ci = join(folder, name, "ci");
    const candidates = existsSync(ci)
      ? readdirSync(ci)
          .sort()
          .map((file) => [readFileSync(join(ci, file), "utf8")])
      : [];
    const renderer = new Renderer(files);
    for (const values of [[], ...candidates]) {
      if ((await renderer.render({ kubeVersion: "1.33.0", values })).manifest === undefined) continue;
      charts.push({ name, files, workingValues: values });
      break;
    }
  }
  return charts;
}
