import { expect, test } from "vitest";
import { LIMITS } from "../core/budget.ts";
import { chartFromFolder } from "./chart-source.ts";

const file = (path, text = "") => ({ path, size: text.length, read: async () => Buffer.from(text) });
const unreadable = (path, size = 0) => ({ path, size, read: () => Promise.reject(new Error("it was read")) });
const pathsIn = async (...entries) => [...(await chartFromFolder(entries)).files.keys()].sort();

test("finds the chart below the folder, with its subcharts", async () => {
  expect(
    await pathsIn(unreadable("repo/README.md"), file("repo/web/charts/db/Chart.yaml"), file("repo/web/Chart.yaml")),
  ).toEqual(["Chart.yaml", "charts/db/Chart.yaml"]);
});

test("neither reads nor counts what .helmignore hides", async () => {
  expect(
    await pathsIn(
      file("web/Chart.yaml"),
      file("web/.helmignore", ".git/\n*.iso\n"),
      unreadable("web/.git/objects/pack", 1e9),
      unreadable("web/files/disk.iso", 1e9),
    ),
  ).toEqual([".helmignore", "Chart.yaml"]);
});

test.each([
  [[], "no Chart.yaml"],
  [[file("a/MyChart.yaml")], "no Chart.yaml"],
  [
    [file("r/a/Chart.yaml"), file("r/a/charts/x/Chart.yaml"), file("r/b/Chart.yaml")],
    "2 charts. Open one of them: r/a/, r/b/",
  ],
  [[unreadable("a/Chart.yaml")], "cannot read a/Chart.yaml"],
  [[unreadable("a/Chart.yaml"), unreadable("a/big", LIMITS.fileBytes + 1)], "the file big exceeds"],
  [
    [unreadable("a/Chart.yaml"), ...Array.from({ length: 21 }, (_, i) => unreadable(`a/${i}`, LIMITS.fileBytes))],
    "100 MiB",
  ],
])("refuses a folder (%#)", async (entries, message) => {
  await expect(chartFromFolder(entries)).rejects.toThrow(message);
});
