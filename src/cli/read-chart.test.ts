import { execFileSync } from "node:child_process";
import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../core/budget.ts";
import { readChart } from "./read-chart.ts";
import { CHART_YAML, folderWith } from "./testing.ts";

function chartWith(files, links = {}) {
  const inChart = Object.entries({ "Chart.yaml": CHART_YAML, ...files }).map(([path, text]) => [`c/${path}`, text]);
  const chart = join(folderWith({ "c-private/key": "secret", ...Object.fromEntries(inChart) }), "c");
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(chart, path));
  return chart;
}

const pathsIn = async (chart) => [...(await readChart(chart)).files.keys()];

test("enters nothing that .helmignore hides", async () => {
  const chart = chartWith(
    { ".helmignore": ".git/\n*.bak\nout\n", ".git/HEAD": "", "templates/a.yaml": "", "templates/a.bak": "" },
    { ".git/loop": "..", out: "../c-private" },
  );
  expect(await pathsIn(chart)).toEqual([".helmignore", "Chart.yaml", "templates/a.yaml"]);
});

test("follows links that stay in the chart, and a link to the chart", async () => {
  const chart = chartWith({ "a/x": "x" }, { b: "a", c: "a/x", "../link": "c" });
  expect(await pathsIn(join(chart, "../link"))).toEqual(["Chart.yaml", "a/x", "b/x", "c"]);
});

test.each([
  [{ key: "../c-private/key" }, "key is a link that leads out of the chart"],
  [{ "a/up": "../.." }, "a/up is a link that leads out of the chart"],
  [{ ".helmignore": "../c-private/key" }, ".helmignore is a link that leads out of the chart"],
  [{ "a/loop": ".." }, "a/loop is a link to a folder that holds it"],
  [{ self: "self" }, "cannot read self in the chart: too many symbolic links"],
  [{ gone: "nowhere" }, "cannot read gone in the chart: no such file"],
])("refuses the link %j", async (links, message) => {
  await expect(readChart(chartWith({ "a/x": "" }, links))).rejects.toThrow(message);
});

test("refuses links that multiply a folder", async () => {
  const levels = Array.from({ length: 20 }, (_, i) => i);
  const files = Object.fromEntries([...levels, 20].map((i) => [`d${i}/x`, ""]));
  const links = Object.fromEntries(levels.flatMap((i) => ["a", "b"].map((name) => [`d${i}/${name}`, `../d${i + 1}`])));
  await expect(readChart(chartWith(files, links))).rejects.toThrow("exceeds the limit of 20,000 files and folders");
});

test("does not wait on a pipe", async () => {
  const chart = chartWith({});
  execFileSync("mkfifo", [join(chart, "pipe")]);
  await expect(readChart(chart)).rejects.toThrow("pipe is not a regular file");
  await expect(readChart(join(chart, "pipe"))).rejects.toThrow("neither a folder nor a regular file");
});

test("refuses a large file or archive by its size", async () => {
  const chart = chartWith({ big: "" });
  truncateSync(join(chart, "big"), LIMITS.archiveBytes + 1);
  await expect(readChart(chart)).rejects.toThrow("the file big exceeds the limit of 5 MiB");
  await expect(readChart(join(chart, "big"))).rejects.toThrow("exceeds the limit of 100 MiB");
});

test("says what is not a chart", async () => {
  const folder = folderWith({ "values.yaml": "a: 1" });
  await expect(readChart(folder)).rejects.toThrow("has no Chart.yaml");
  await expect(readChart(join(folder, "values.yaml"))).rejects.toThrow("it is a YAML file");
  await expect(readChart(join(folder, "none"))).rejects.toThrow("no such file or directory");
});
