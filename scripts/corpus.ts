import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "yaml";
import { readChart } from "../src/cli/read-chart.ts";
import { type FileMap, Renderer, type ValuePath } from "../src/engine/index.ts";

export interface CorpusChart {
  name: string;
  folder: string;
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
      charts.push({ name, folder: resolve(folder, name), files, workingValues: values });
      break;
    }
  }
  return charts;
}

export interface Leaf {
  path: ValuePath;
  value: string | number | boolean;
}

function leavesOf(node: unknown, path: ValuePath): Leaf[] {
  if (node === null || Array.isArray(node)) return [];
  if (typeof node !== "object") return [{ path, value: node as Leaf["value"] }];
  return Object.entries(node).flatMap(([key, child]) => leavesOf(child, [...path, key]));
}

/** The scalars among the defaults of a chart and its subcharts, outside lists. */
export async function defaultLeaves(renderer: Renderer): Promise<Leaf[]> {
  return (await renderer.describe()).defaults.flatMap(({ prefix, text }) =>
    leavesOf(parse(text, { version: "1.1", uniqueKeys: false, maxAliasCount: -1, logLevel: "error" }), prefix),
  );
}

/** A values file that sets one value. */
export const overriding = (path: ValuePath, value: unknown): string =>
  JSON.stringify(path.reduceRight<unknown>((inner, key) => ({ [key]: inner }), value));
